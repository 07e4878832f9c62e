import { EXCLUSION_RULES } from "./exclusions";
import { LENGTH_RULES } from "./lengths";
import { LOAD_RULES } from "./load";
import { NAME_RULES } from "./names";
import { RESOURCE_RULES } from "./resources";
import type { Rule } from "./rule";
import { SETTING_RULES } from "./settings";
import { SPEED_PROOF_RULES } from "./speed-proofs";
import { SPEED_RULES } from "./speeds";
import { TIME_UNIT_RULES } from "./time-units";
import { TIME_RULES } from "./times";

/** Their order does not matter. */
export const RULES: Rule[] = [
  EXCLUSION_RULES,
  NAME_RULES,
  LOAD_RULES,
  LENGTH_RULES,
  SETTING_RULES,
  SPEED_RULES,
  SPEED_PROOF_RULES,
  TIME_RULES,
  TIME_UNIT_RULES,
  RESOURCE_RULES,
].flat();
