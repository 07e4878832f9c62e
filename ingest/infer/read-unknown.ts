import type { FieldReport, Mapping } from "@/lib/mapping";
import type { Question, Unread, Warning } from "@/lib/reading";
import type { Block } from "../decode/block";
import type { DraftRun } from "../draft";

export interface MappingChoice {
  /** Given for this file: applies whatever its `shape` says. */
  mapping?: Mapping | null;
  /** Confirmed earlier, the preferred first: the best fit applies, if any fits. */
  remembered?: Mapping[];
}

export interface Inferred {
  runs: DraftRun[];
  /** Every settled field's role. Null if the blocks hold nothing that could be a result. */
  mapping: Mapping | null;
  fields: FieldReport[];
  questions: Question[];
  warnings: Warning[];
  unread: Unread[];
}

/** Reads the blocks of one file that no format claimed. */
export function readUnknown(_blocks: Block[], _choice: MappingChoice): Inferred {
  return { runs: [], mapping: null, fields: [], questions: [], warnings: [], unread: [] };
}
