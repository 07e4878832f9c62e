import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { TOOL_COMMANDS } from "./tool-commands";

const page = readFileSync("docs/formats.md", "utf8");

it.each(TOOL_COMMANDS)("documents the command for $tool", ({ command }) => {
  expect(page).toContain(command);
});
