import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { buildProgram } from "@/cli/program";
import { ROOT } from "../server";
import { sharedServer } from "./client";

const server = sharedServer();
const textOf = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const matches = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();

/** "METHOD /path" for each handler that a route file exports. */
function routesInFiles() {
  return readdirSync(join(ROOT, "app/api/v1"), { recursive: true })
    .filter((file) => file.endsWith("route.ts"))
    .flatMap((file) =>
      matches(textOf("app/api/v1", file), /\b(?:const|function|as) (GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/g).map(
        (method) => `${method} /${dirname(file).replace("[id]", "{id}")}`,
      ),
    )
    .sort();
}

function commandsOf(command, prefix = "") {
  return command.commands.flatMap((child) =>
    child.commands.length > 0 ? commandsOf(child, `${child.name()} `) : [[prefix + child.name(), child]],
  );
}

it("OpenAPI lists exactly the routes that exist, and describes each parameter", async () => {
  const document = await server.get("/openapi.json");
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ route: `${method.toUpperCase()} ${path}`, ...operation })),
  );
  expect(operations.map(({ route }) => route).sort()).toEqual(routesInFiles());
  for (const { route, parameters } of operations)
    expect(
      parameters.filter(({ description }) => !description),
      route,
    ).toEqual([]);
  const referred = matches(JSON.stringify(document), /"\$ref":"#\/components\/schemas\/([^"]+)"/g);
  expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(referred));
  const { html } = await server.page("/reference");
  for (const path of Object.keys(document.paths)) expect(html).toContain(path);
});

it("docs/api.md lists exactly the routes that exist", () => {
  expect(matches(textOf("docs/api.md"), /`((?:GET|POST|PUT|PATCH|DELETE) \/[^`?]*)`/g)).toEqual(routesInFiles());
});

it.each(commandsOf(buildProgram()))("docs/cli.md gives each flag of %s", (name, command) => {
  const [overview, ...sections] = textOf("docs/cli.md").split("\n## ");
  const section = sections.find((text) => text.startsWith(`${name.split(" ")[0]}\n`));
  expect(section).toContain(`inferboard ${name}`);
  expect(matches(section, /(--[a-z-]+)/g)).toEqual(expect.arrayContaining(command.options.map(({ long }) => long)));
  for (const { long } of buildProgram().options) expect(overview).toContain(long);
});

it("docs/deploy.md gives each limit that the environment sets", () => {
  const variables = /\b(INFERBOARD_JOB\w+)/g;
  expect(matches(textOf("docs/deploy.md"), variables)).toEqual(matches(textOf("server/run-job.ts"), variables));
});
