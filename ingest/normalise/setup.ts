import type { Corrections, Hints } from "@/lib/hints";
import type { Run } from "@/lib/reading";
import type { DraftRun } from "../draft";
import { identifyEngine } from "../identify/engine";
import { identifyHardware } from "../identify/hardware";
import { identifyModel } from "../identify/model";
import { identifyQuant } from "../identify/quant";
import { redact } from "../identify/redact";
import { identifySettings } from "../identify/settings";

export type SetupNames = Pick<
  Run,
  "model" | "model_name" | "quant" | "engine" | "engine_version" | "host" | "hardware" | "device_count" | "settings"
>;

export interface NamingRules {
  hints: Hints;
  corrections: Corrections;
  /** The file has a single model description, so a hint may replace it. */
  soleDescription: boolean;
  /** The one name that stands for all the tags of a digest. */
  nameOfDigest: Map<string, string>;
}

const NAME_LENGTH = 200;

/** Public text on one line, or null if nothing but private parts was there. */
function publicName(written: string | null | undefined): string | null {
  const name = redact((written ?? "").replace(/[\s\p{Cc}]+/gu, " ").trim(), NAME_LENGTH);
  return /^(\[(url|address|directory|secret)\])?$/.test(name) ? null : name;
}

function modelOf(draft: DraftRun, rules: NamingRules): Pick<SetupNames, "model" | "model_name" | "quant"> {
  const identify = (name: string | null | undefined): ReturnType<typeof identifyModel> =>
    identifyModel(name?.slice(0, 1000) ?? "");
  const stated = identify(draft.model ?? draft.model_name);
  const isGap = stated.model === null || (draft.model_described === true && rules.soleDescription);
  const given = rules.corrections.model || (isGap && rules.hints.model) || null;
  const chosen = given ? identify(given) : stated;
  const label = given || !draft.model_name ? chosen : identify(draft.model_name);
  const written = publicName(label.written);
  const sharedName = !given && draft.digest ? rules.nameOfDigest.get(draft.digest) : undefined;
  const publicId =
    publicName(chosen.written) === chosen.written ? chosen.model : identify(publicName(chosen.written)).model;
  const quant =
    identifyQuant(publicName(rules.corrections.quant)) ??
    identifyQuant(publicName(draft.quant)) ??
    stated.quant ??
    label.quant ??
    identifyQuant(publicName(rules.hints.quant));
  return { model: sharedName ?? publicId, model_name: written, quant };
}

/** Names a draft's setup: a correction outranks the file, and the file outranks a hint. */
export function nameSetup(draft: DraftRun, rules: NamingRules): SetupNames {
  const { hints, corrections } = rules;
  const stated = identifyEngine(publicName(draft.engine));
  const given = identifyEngine(publicName(corrections.engine || (stated.engine ? null : hints.engine)));
  const statedHost = publicName(draft.host);
  // Hardware given for one host must not spread to the other hosts that the file names.
  const hintFits = !statedHost || !hints.host || statedHost.toLowerCase() === hints.host.toLowerCase();
  const hardware = identifyHardware(publicName(draft.hardware) ?? (hintFits ? publicName(hints.hardware) : null));
  const devices = draft.device_count ?? hardware.device_count;
  return {
    ...modelOf(draft, rules),
    engine: given.engine ?? stated.engine,
    // Four dotted numbers are a version here, not an address.
    engine_version: /^[\d.]{1,30}$/.test(draft.engine_version ?? "")
      ? (draft.engine_version ?? null)
      : (publicName(draft.engine_version) ?? stated.version ?? given.version),
    host: publicName(corrections.host) ?? statedHost ?? publicName(hints.host),
    hardware: hardware.hardware,
    device_count: devices && devices >= 1 && devices < 1e6 ? Math.round(devices) : null,
    settings: identifySettings({ backend: stated.backend ?? given.backend, ...draft.settings }),
  };
}

export function namingRules(drafts: DraftRun[], hints: Hints, corrections: Corrections): NamingRules {
  const nameOfDigest = new Map<string, string>();
  const descriptions = new Set<string | null>();
  for (const { model, digest, model_described } of drafts) {
    if (!model || !(digest || model_described)) continue;
    const name = identifyModel(publicName(model) ?? "").model;
    if (model_described) descriptions.add(name);
    // An alias such as "fast:qwen3-8b" adds to the real name, so the shortest is the model's own.
    if (digest && name && name.length < (nameOfDigest.get(digest)?.length ?? Infinity)) nameOfDigest.set(digest, name);
  }
  return { hints, corrections, nameOfDigest, soleDescription: descriptions.size === 1 };
}
