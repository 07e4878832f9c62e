import { parseWhole } from "@/ingest/decode/json/json-value";
import { isJsonObject, type Json } from "@/lib/util/json";
import { foldKey } from "../../field";
import { settingsFromFlags } from "../../identify/flags";

/** A key and its value in a file that describes a run. */
export interface NamedValue {
  key: string;
  value: string;
  /** The keys of the objects around it or, in a log, the text before it. */
  context: string;
}

const MAX_FIELDS = 5000;
const MAX_DEPTH = 6;
const MAX_LINE = 8000;
const HOLDS_FLAGS = /(^|_)(args|flags|command|cmd)$/;
const SERVER_COMMAND =
  /\b(vllm serve|sglang\.launch_server|llama-server(?:\.exe)?)((?: +(?![-<>|&$])\S+)?)((?: +-.*)?)$/;
const LINE_PAIR = /^(\s*)(?:[-*] |export )?\**([A-Za-z][\w .-]{0,40}?)\**\s*[:=]\**\s*(.{0,500}?)\s*(?:\s#.*)?$/;
const INLINE_PAIR = /(?<![\w.-])'?([a-z][\w]{1,40})(?:=|': )('[^']{1,300}'|"[^"]{1,300}"|[^\s,(){}[\]]{1,300})/gi;

function unquoted(value: string): string {
  return value
    .replace(/^[`"']+|[`"',]+$|(?<=[`"'])\.$/g, "")
    .replace(/[`"']$/, "")
    .trim();
}

function flagsIn(line: string): NamedValue[] {
  const [, program, model = "", flags = line] = SERVER_COMMAND.exec(line) ?? [];
  const named = program
    ? [
        ["engine", program.replace(/[ .].*/, "")],
        ["model", unquoted(model.trim())],
      ]
    : [];
  return [...named, ...Object.entries(settingsFromFlags(flags))].map(([key = "", value = ""]) => ({
    key: foldKey(key === "m" ? "model" : key),
    value,
    context: "flags",
  }));
}

function addJson(value: Json, keys: string[], fields: NamedValue[]): void {
  const key = keys.at(-1) ?? "";
  if (keys.length > MAX_DEPTH || fields.length > MAX_FIELDS || value === null) return;
  if (isJsonObject(value)) {
    for (const [name, child] of Object.entries(value))
      addJson(child, [...keys, foldKey(name.replace(/([a-z])([A-Z])(?=[a-z])/g, "$1_$2"))], fields);
  } else if (HOLDS_FLAGS.test(key) && /(^|[ ,])--?[a-z]/.test(String(value))) {
    const line = Array.isArray(value) ? value.join(" ") : String(value);
    // Of any other program's command, such as the client's, the flags are no settings.
    if (SERVER_COMMAND.test(line) || (line.startsWith("-") && !/bench|client/.test(keys.join())))
      fields.push(...flagsIn(line));
  } else if (Array.isArray(value)) {
    // Any other list is the values of a sweep.
    if (/gpu|device/.test(key)) for (const item of value) addJson(item, keys, fields);
  } else fields.push({ key, value: String(value), context: keys.slice(0, -1).join(" ") });
}

/** YAML, TOML, env files, dumps of system tools and logs all come down to `key: value` or `key=value`. */
function fieldsInLines(text: string): NamedValue[] {
  const fields: NamedValue[] = [];
  const parents: { key: string; indent: number }[] = [];
  for (const whole of text.replace(/\\\r?\n/g, " ").split("\n")) {
    const line = whole.slice(0, MAX_LINE).trimEnd();
    if (fields.length > MAX_FIELDS) break;
    if (/^\s*#/.test(line)) continue;
    if (SERVER_COMMAND.test(line) && line.includes(" -")) {
      fields.push(...flagsIn(line));
      continue;
    }
    const [, indent = "", key, value = ""] = LINE_PAIR.exec(line) ?? [];
    if (key && !/\s\w+=/.test(value)) {
      while ((parents.at(-1)?.indent ?? -1) >= indent.length) parents.pop();
      const context = parents.map((parent) => parent.key).join(" ");
      if (value === "") parents.push({ key: foldKey(key), indent: indent.length });
      else addJson(unquoted(value), [context, foldKey(key)], fields);
    }
    for (const { 1: name = "", 2: written = "", index } of /[=']/.test(line) ? line.matchAll(INLINE_PAIR) : [])
      fields.push({
        key: foldKey(name),
        value: unquoted(written),
        context: line
          .slice(Math.max(0, index - 60), index)
          .replace(/.*[,)}]/, "")
          .toLowerCase(),
      });
  }
  return fields;
}

export function fieldsIn(text: string): NamedValue[] {
  const json = /^\s*\{/.test(text) ? parseWhole(text) : undefined;
  if (json === undefined) return fieldsInLines(text);
  const fields: NamedValue[] = [];
  addJson(json, [], fields);
  return fields;
}
