import { readFileSync } from "node:fs";
import {
  button,
  expect,
  faultsOn,
  follow,
  open,
  post,
  rowsOf,
  saveWith,
  test,
  textFile,
  writeFolder,
} from "./fixtures";
import { boardOf, RESULTS, saveButton, unclear } from "./folder-files";

const question = (page) => page.getByRole("group", { name: /^Question about/ });
const field = (page, path) => rowsOf(page, "Fields").filter({ has: page.getByLabel(`What ${path} is`) });

/** Gives a function that signs the browser in as one of two uploaders, or as the admin. */
async function people(page, server) {
  const tokens = {};
  for (const [name, ...flags] of [["kim"], ["lou"], ["root", "--admin"]])
    tokens[name] = (await server.cli(["token", "create", name, ...flags])).stdout.trim();
  return async (name) => {
    await page.context().clearCookies();
    await open(page, server, "/sign-in");
    await page.getByLabel("Token").fill(tokens[name]);
    await follow(page, button(page, "Sign in"));
  };
}

async function choose(page, server, text, name = "run.json") {
  await open(page, server, "/upload");
  await page.getByLabel("Result files").setInputFiles(textFile(name, text));
}

/** Opens the dialog of a change on the Mappings page, and goes ahead once it has counted the files. */
async function goAhead(page, action, count, confirmation) {
  await button(page, action).click();
  const dialog = page.getByRole("alertdialog");
  await expect(dialog.getByRole("status")).toHaveText(count);
  await saveWith(page, dialog.getByRole("button", { name: action }), confirmation);
}

test('one user\'s "ignore it" locks nobody else out, and they can undo it', async ({ page, server }) => {
  const signIn = await people(page, server);
  const file = (model, tps) => `model,rig_revision,prompt_tokens,tps\n${model},2,1024,${tps}\n`;
  await signIn("kim");
  await choose(page, server, file("a-8b", 41.5), "run.csv");
  await question(page)
    .getByRole("button", { name: /ignore/ })
    .click();
  await follow(page, saveButton(page));
  await button(page, "Delete").click();
  await follow(page, page.getByRole("alertdialog").getByRole("button", { name: /^Delete/ }));

  await signIn("lou");
  await choose(page, server, file("b-8b", 42.5), "run.csv");
  await button(page, "Confirm the guess").click();
  await follow(page, saveButton(page));
  await expect(rowsOf(page, "Ranking")).toHaveText([/b-8b.*42.5 tok\/s/]);

  await signIn("kim");
  await choose(page, server, file("c-8b", 43.5), "run.csv");
  await expect(page.locator("main").getByRole("alert")).toContainText("a mapping says to ignore tps");
  await follow(page, page.getByRole("link", { name: "Mappings" }));
  await goAhead(page, "Delete", "No stored file will be read again.", "Deleted the mapping");
  await expect(page.getByText("There are no mappings yet")).toBeVisible();
  await choose(page, server, file("c-8b", 43.5), "run.csv");
  await expect(question(page)).toContainText("is guessed to be: End-to-end speed");
});

test("one user's answer is a guess for others, until an admin shares it", async ({ page, server }) => {
  const signIn = await people(page, server);
  const ranked = async () => {
    const { rows } = await (await fetch(`${server.url}/api/v1/leaderboard`)).json();
    return rows.filter(({ rank }) => rank !== null).map(({ model }) => model);
  };
  await signIn("kim");
  await choose(page, server, unclear("a-8b", 41.5));
  await question(page)
    .getByRole("button", { name: /Decode speed/ })
    .click();
  await follow(page, saveButton(page));

  await signIn("lou");
  await choose(page, server, unclear("b-8b", 42.5));
  await expect(question(page)).toContainText(/is guessed to be: Decode speed.*Somebody else chose/);
  await follow(page, saveButton(page));
  expect(await ranked()).toEqual(["a-8b"]);
  await open(page, server, "/mappings");
  await expect(page.getByText("There are no mappings yet")).toBeVisible();

  await signIn("root");
  await open(page, server, "/mappings");
  const count = "1 stored file will be read again, uploaded by someone other than kim.";
  await goAhead(page, "Share", count, "Shared. 1 file was read again.");
  expect(await ranked()).toEqual(["b-8b", "a-8b"]);

  await signIn("lou");
  await open(page, server, "/mappings");
  await expect(page.getByRole("region", { name: /^Mapping of kim/ })).toContainText("Used by 2 files");
  await expect(button(page, "Delete")).toHaveCount(0);
});

test("a unit corrected for p50 reaches p95, in the preview and on the Mappings page", async ({ page, server }) => {
  const stored = async () => {
    const { rows } = await (await fetch(`${server.url}/api/v1/measurements?metric=ttft_s`)).json();
    return rows.map(({ p50, p95 }) => [p50, p95]);
  };
  await choose(page, server, "model,prompt_tokens,decode_tok_s,ttft_p50,ttft_p95\na-8b,1024,40.5,31,42\n", "run.csv");
  await page.getByLabel("The unit of ttft_p50").selectOption("s");
  await expect(page.getByLabel("The unit of ttft_p95")).toHaveValue("s");
  await follow(page, saveButton(page));
  expect(await stored()).toEqual([[31, 42]]);

  await open(page, server, "/mappings");
  await page.getByText("Fields (5)").click();
  await expect(field(page, "decode_tok_s")).toContainText("inferred anew");
  await page.getByLabel("The unit of ttft_p95").selectOption("ms");
  await expect(page.getByLabel("The unit of ttft_p50")).toHaveValue("ms");
  expect(await faultsOn(page)).toEqual([]);
  await goAhead(page, "Save", "1 stored file will be read again.", "Saved the mapping");
  expect(await stored()).toEqual([[0.031, 0.042]]);

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  const { fields } = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  expect(fields.ttft_p50).toEqual({ as: "metric", metric: "ttft_s", unit: "ms", stat: "p50" });
});

test("every field that is asked about is read as it was answered, and no other is asked about", async ({
  page,
  server,
}) => {
  await choose(page, server, "model,zz_r1,zz_lt\na-8b,40.5,315.5\nb-8b,30.5,425.5\n", "run.csv");
  await expect(question(page)).toHaveText([/zz_r1/, /zz_lt/]);
  await question(page)
    .first()
    .getByRole("button", { name: /Decode speed/ })
    .click();
  await expect(page.locator("figure")).toContainText("40.5 tok/s");
  await expect(question(page)).toHaveText([/zz_lt/]);
  await button(page, "Something else…").click();
  await question(page).getByLabel("What zz_lt is").selectOption("Time to first token");
  await question(page).getByLabel("The unit of zz_lt").selectOption("ms");
  await button(page, "Confirm the answer").click();
  await expect(field(page, "zz_lt")).toContainText("confirmed");
  await expect(question(page)).toHaveCount(0);
  await expect(field(page, "model")).toContainText(/stated.*Rule: [a-z-]+/);
  await follow(page, saveButton(page));
  await open(page, server, "/?metric=ttft_s");
  await expect(rowsOf(page, "Ranking")).toHaveText([/a-8b.*316 ms/, /b-8b.*426 ms/]);
});

for (const moment of ["before", "after"]) {
  test(`one click confirms the guesses of a whole shape, ${moment} saving`, async ({ page, server }) => {
    const files = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`${n}.json`, unclear(`m-${n}b`, 90.5 - n)]));
    await open(page, server, "/upload");
    await page.getByLabel("A folder of results").setInputFiles(writeFolder(server, "results", files));
    if (moment === "after") await follow(page, saveButton(page));
    await expect(page.getByRole("table", { name: "Setups" }).locator("thead")).toContainText("Decode speed");
    await button(page, "Confirm the guess").click();
    await expect(question(page)).toHaveCount(0);
    if (moment === "before") await follow(page, saveButton(page));
    await open(page, server, "/?metric=decode_tps");
    await expect(rowsOf(page, "Ranking")).toHaveCount(6);
    await expect(page.locator("main")).not.toContainText("guess");
  });
}

test("guesses that came with an export are confirmed on its page", async ({ page, server }) => {
  const { id } = await post(server, "model,metric,value,evidence\na-8b,decode_tps,41.5,guessed\n");
  await open(page, server, `/uploads/${id}`);
  await saveWith(page, button(page, "Confirm as it is"), "Confirmed 1 figure");
  await expect(rowsOf(page, "Setups")).not.toContainText("guessed");
});

for (const place of ["alone", "in a folder"]) {
  test(`a file in which no result is found is mapped by hand, ${place}`, async ({ page, server }) => {
    const text = "model,alpha,beta\na-8b,17,1024\n";
    await open(page, server, "/upload");
    if (place === "alone") await page.getByLabel("Result files").setInputFiles(textFile("odd.csv", text));
    else
      await page
        .getByLabel("A folder of results")
        .setInputFiles(writeFolder(server, "results", { ...RESULTS, "odd.csv": text }));
    await page.getByRole("button", { name: /^Open in the mapping editor(: odd.csv)?$/ }).click();
    await page.getByLabel("What beta is").selectOption("Prompt tokens");
    await page.getByLabel("What alpha is").selectOption("Decode speed");
    await expect(field(page, "alpha")).toContainText("confirmed");
    await expect(field(page, "beta")).toContainText("confirmed");
    await follow(page, saveButton(page));
    expect(await boardOf(server)).toContain("a-8b 17");
  });
}
