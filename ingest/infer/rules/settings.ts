import { mostly, says } from "../fields/field";
import { BATCH, FACTOR } from "../vocabulary/thresholds";
import { isLettered, isLoadStated, responseTo } from "./load";
import { isFreeText, isKnob } from "./pools";
import type { Rule } from "./rule";
import { isVariant, splitters } from "./splitters";

/** What was changed on the server or the rig. */
export const SETTING_RULES: Rule[] = [
  {
    name: "named-setting",
    reason: "It is something that people set on a server.",
    evidence: "stated",
    looksAt: ["text", "number"],
    propose: (field, _, file) => isKnob(field, file) && "setting",
  },
  {
    name: "label",
    reason: "It is a label, and any model, machine, workload or phase that it mentions is taken.",
    evidence: "stated",
    looksAt: ["text"],
    propose: (field, _, file) =>
      isFreeText(field, file) && !splitters(file).includes(field) && !isLettered(field, file) && "label",
  },
  {
    name: "named-variants",
    reason: "Records that are otherwise alike differ in it, and its words are those of a server's setup.",
    evidence: "stated",
    looksAt: ["text", "number"],
    propose: (field, _, file) => splitters(file).includes(field) && isVariant(field, file) && "setting",
  },
  {
    name: "unexplained-difference",
    reason: "Records that are otherwise alike differ in it, and nothing says what it is.",
    evidence: "guessed",
    looksAt: ["text", "number"],
    propose: (field, _, file) => {
      if (!splitters(file).includes(field)) return null;
      if (mostly(field, (text) => text.includes("://"))) return ["host", "ignore"];
      if (!field.isNumeric) return ["setting", isFreeText(field, file) ? "label" : "ignore"];
      const workload =
        (Math.min(...field.numbers) <= BATCH.small || says(field, "level")) && !isLoadStated(field, file)
          ? "concurrency"
          : "nominal_input_tokens";
      const waitGrows = responseTo(field, file, ({ subject }) => subject === "ttft") > FACTOR.wellAbove;
      return waitGrows ? [workload, "setting", "ignore"] : ["setting", workload, "ignore"];
    },
  },
];
