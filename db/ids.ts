import { createHash } from "node:crypto";
import type { CurveConditions } from "@/lib/boards/curve";
import type { Settings } from "@/lib/results/reading";
import { modelKey } from "@/lib/setups/model-key";
import { partsOf } from "@/lib/source/paths";

/** Ids are in users' URLs, so what goes into each hash here must never change. */
export function hashOf(content: string | Uint8Array, length: number): string {
  return createHash("sha256").update(content).digest("hex").slice(0, length);
}

export function fileId(bytes: Uint8Array): string {
  return hashOf(bytes, 32);
}

export function uploadId(fileIds: string[]): string {
  return hashOf(fileIds.toSorted().join(), 12);
}

/** A location is a hash of its folder's and its own name, so those below a known one follow from their paths. */
export function locationWithin(location: string, path: string): string {
  return partsOf(path).reduce((above, name) => hashOf(`${above}\n${name}`, 32), location);
}

/** `ordinal` tells apart runs that begin at one place. */
export function runId(file: string, at: string, ordinal: number): string {
  return hashOf(`${file}\n${at}\n${ordinal}`, 16);
}

export interface SetupIdentity {
  model_id: string | null;
  quant: string | null;
  host_id: string;
  engine: string | null;
  settings: Settings;
}

export function setupId({ model_id, quant, host_id, engine, settings }: SetupIdentity): string {
  return hashOf(
    JSON.stringify([model_id && modelKey(model_id), quant, host_id, engine?.toLowerCase() ?? null, settings]),
    12,
  );
}

export function unnamedId(scope: string): string {
  return `unnamed-${hashOf(scope, 8)}`;
}

/** Exports write these ids in place of a name, so they stay unnamed when read again. */
export function isUnnamedId(id: string): boolean {
  return /^(example~)?unnamed-[0-9a-f]{8}$/.test(id);
}

/** The name itself where a URL can hold it, else a slug made distinct by a hash of the name and its scope. */
export function hostId(name: string, scope = ""): string {
  const folded = name.toLowerCase();
  if (scope === "" && /^[a-z0-9][a-z0-9._-]{0,59}$/.test(folded)) return folded;
  const slug = folded
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 40)
    .replace(/^-|-$/g, "");
  return `${slug || "host"}~${hashOf(`${folded}\n${scope}`, 6)}`;
}

/** The fullest curve of its classes is named by those alone, so its id outlasts a change in its lengths. */
export function curveSuffix(conditions: CurveConditions): string {
  const { axis, context, output, level, engine_version, secondary, lengths } = conditions;
  const exact = secondary && lengths ? [lengths.input, lengths.depth, lengths.output] : [];
  return hashOf(JSON.stringify([axis, context, output, level, engine_version, ...exact]), 6);
}
