import type { KnownMappings, Mapping } from "./mapping";
import { confirmsAnything, unconfirmed } from "./roles";

export interface StoredMapping {
  id: string;
  shape: string;
  owner: string;
  shared: boolean;
  mapping: Mapping;
  updated_at: string;
}

/** Of mappings with the latest first, those that hold for an uploader: their own before other people's shared ones. */
export function holdingFor(uploader: string, all: StoredMapping[]): StoredMapping[] {
  const rank = ({ owner, shared }: StoredMapping): number => Number(owner !== uploader) + Number(shared);
  return all.filter(({ owner, shared }) => shared || owner === uploader).sort((a, b) => rank(a) - rank(b));
}

/** What someone else chose to ignore is not offered, so that it hides no figure. */
export function offeredTo(uploader: string, all: StoredMapping[]): KnownMappings["offered"] {
  return all
    .filter(({ owner, shared }) => !shared && owner !== uploader)
    .map(({ mapping }) => unconfirmed(mapping, ({ as }) => as === "ignore"))
    .filter(confirmsAnything);
}

export function knownTo(uploader: string, all: StoredMapping[]): KnownMappings {
  return { remembered: holdingFor(uploader, all).map(({ mapping }) => mapping), offered: offeredTo(uploader, all) };
}
