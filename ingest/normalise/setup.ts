import type { Corrections, Hints } from "@/lib/hints";
import type { Run, Warning } from "@/lib/reading";
import type { DraftRun } from "../draft";
import { identifyEngine } from "../identify/engine";
import { identifyHardware, takeDriver } from "../identify/hardware";
import { identifyModel } from "../identify/model";
import { identifyQuant } from "../identify/quant";
import { redact, redactHost } from "../identify/redact";
import { identifySettings } from "../identify/settings";

export type SetupNames = Pick<
  Run,
  "model" | "model_name" | "quant" | "engine" | "engine_version" | "host" | "hardware" | "device_count" | "settings"
>;

type Written = string | null | undefined;

const NAME_LENGTH = 200;

/** Without control characters, or the invisible ones that reverse text or make two names look like one. */
function oneLine(written: Written): string {
  return (written ?? "")
    .replace(/[\u200b\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Public text, or null if nothing but private parts was there. */
function publicName(written: Written, redactor = redact): string | null {
  const name = redactor(oneLine(written), NAME_LENGTH);
  return /^(\[(url|address|directory|secret)\])?$/.test(name) ? null : name;
}

/** A file repeats a few names in many runs. */
function remembering<T>(identify: (written: Written) => T): (written: Written) => T {
  const known = new Map<Written, T>();
  return (written) => {
    if (!known.has(written)) known.set(written, identify(written));
    return known.get(written) as T;
  };
}

/** Names the setups of one file: a correction outranks the file, and the file outranks a hint. */
export class SetupNamer {
  private readonly model = remembering((written) => identifyModel(oneLine(written)));
  private readonly quant = remembering((written) => identifyQuant(publicName(written)));
  private readonly host = remembering((written) => publicName(written, (name) => redactHost(name, NAME_LENGTH)));
  private readonly engine = remembering((written) => identifyEngine(publicName(written)));
  // Four dotted numbers are a version here, not an address.
  private readonly version = remembering((written) => /^[\d.]{1,30}$/.exec(written ?? "")?.[0] ?? publicName(written));
  private readonly settings = remembering((json) => identifySettings(JSON.parse(json ?? "{}")));
  private readonly hardware = remembering((written) => {
    const { name, driver } = takeDriver(publicName(written));
    return name === null ? null : { ...identifyHardware(name), driver };
  });

  /** The one name that stands for all the tags of a digest. */
  private readonly nameOfDigest = new Map<string, string>();
  private readonly descriptions = new Set<string | null>();
  /** The hosts that the file names only by an address, each with a number. */
  private readonly addresses = new Map<string, number>();

  private readonly hostsGivenHardware = new Set<string>();

  constructor(
    drafts: DraftRun[],
    private readonly hints: Hints,
    private readonly corrections: Corrections,
  ) {
    for (const { model, digest, model_described, host } of drafts) {
      if (host && !this.host(host) && !this.addresses.has(host)) this.addresses.set(host, this.addresses.size + 1);
      const name = this.model(model).model;
      if (model && model_described) this.descriptions.add(name);
      // An alias such as "fast:qwen3-8b" adds to the real name, so the shortest is the model's own.
      if (digest && name && name.length < (this.nameOfDigest.get(digest)?.length ?? Infinity)) {
        this.nameOfDigest.set(digest, name);
      }
    }
  }

  /** Whether the file itself names this draft's model. */
  namesModel(draft: DraftRun): boolean {
    return (this.model(draft.model).model ?? this.model(draft.model_name).model) !== null;
  }

  name(draft: DraftRun): SetupNames {
    const { hints, corrections } = this;
    const stated = this.engine(draft.engine);
    const corrected = this.engine(corrections.engine);
    const hinted = this.engine(stated.engine || corrected.engine ? null : hints.engine);
    const statedHost = this.host(draft.host);
    // Hardware given for one host must not spread to the other hosts that the file names.
    const hintFits = !statedHost || !hints.host || statedHost.toLowerCase() === hints.host.toLowerCase();
    const hardware = this.hardware(draft.hardware) ?? this.hardware(hintFits ? hints.hardware : null);
    if (statedHost && hardware && !this.hardware(draft.hardware)) this.hostsGivenHardware.add(statedHost.toLowerCase());
    const devices = draft.device_count ?? hardware?.device_count;
    const implied = {
      backend: corrected.backend ?? (draft.settings?.backend || (stated.backend ?? hinted.backend)),
      driver: draft.settings?.driver || hardware?.driver,
      // Addresses are private, but two of them are still two machines.
      machine: draft.settings?.machine || (this.addresses.size > 1 ? this.addresses.get(draft.host ?? "") : null),
    };
    const { model, model_name, quant } = this.modelOf(draft);
    return {
      model,
      model_name,
      quant,
      engine: corrected.engine ?? stated.engine ?? hinted.engine,
      engine_version: corrected.version ?? this.version(draft.engine_version) ?? stated.version ?? hinted.version,
      host: this.host(corrections.host) ?? statedHost ?? this.host(hints.host),
      hardware: hardware?.hardware ?? null,
      device_count: devices && devices >= 1 && devices < 1e6 ? Math.round(devices) : null,
      settings: this.settings(JSON.stringify(Object.assign({}, draft.settings, implied))),
    };
  }

  /** About the drafts named so far. */
  warnings(): Warning[] {
    const { size } = this.hostsGivenHardware;
    const message = `The hardware given applies to ${size} hosts that the file names. If they differ, leave it out and set it on each host's page.`;
    return size > 1 ? [{ code: "hardware-for-many-hosts", message, source: null }] : [];
  }

  private modelOf(draft: DraftRun): Pick<SetupNames, "model" | "model_name" | "quant"> {
    const { hints, corrections } = this;
    const [stated, label, corrected] = [
      this.model(draft.model),
      this.model(draft.model_name),
      this.model(corrections.model),
    ];
    const isGap = !this.namesModel(draft) || (draft.model_described === true && this.descriptions.size === 1);
    const hinted = this.model(isGap ? hints.model : null);
    const given = [corrected, hinted].find(({ model }) => model !== null);
    const quant =
      this.quant(corrections.quant) ??
      this.quant(draft.quant) ??
      corrected.quant ??
      stated.quant ??
      label.quant ??
      this.quant(hints.quant) ??
      hinted.quant;
    return {
      model: given?.model ?? this.nameOfDigest.get(draft.digest ?? "") ?? stated.model ?? label.model,
      model_name: given?.written ?? (label.written || stated.written || null),
      quant,
    };
  }
}
