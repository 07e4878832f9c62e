import { isDeepStrictEqual } from "node:util";
import type { FieldReport, Mapping, Role } from "@/lib/results/mapping";
import type { Question, Unread, Warning } from "@/lib/results/reading";
import { formatCount } from "@/lib/text/format";
import type { Block } from "../decode/block";
import type { DraftRun } from "../draft";
import { applyMapping } from "./apply/apply-mapping";
import { fieldReports, questionsIn, unreadAmong } from "./report";
import { type Inference, inferRoles, sensedFields } from "./settle/infer-roles";
import type { Verdict } from "./settle/inquiry";
import { recall, shapeOf } from "./shape";
import { buildTree } from "./tree/build-tree";
import { MAX_KEYS } from "./tree/keys";
import { isFilled, MAX_FIELDS, type Slot, type Tree } from "./tree/tree";

export interface MappingChoice {
  /** Given for this file: applies whatever its `shape` says. */
  mapping?: Mapping | null;
  /** Confirmed earlier, the preferred first: the best fit applies, if any fits. */
  remembered?: Mapping[];
  /** Other people's. The best fit is the best reading of the fields that are guesses, which stay guesses. */
  offered?: Mapping[];
  /** Takes every best reading as confirmed. */
  acceptGuesses?: boolean;
  /** Lists the fields even if none seems to be a result, so that a person can give them roles. */
  listFields?: boolean;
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

function givenRoles(tree: Tree, mappings: (Mapping | null | undefined)[]): Map<Slot, Role> {
  const given = new Map<Slot, Role>();
  for (const [pattern, role] of mappings.flatMap((mapping) => Object.entries(mapping?.fields ?? {}))) {
    const slot = tree.slots.get(pattern);
    if (slot && !("provisional" in role && role.provisional)) given.set(slot, role);
  }
  return given;
}

/** A given role that inference would have found anyway keeps its reason; any other is evidence for a second pass. */
function inferAround(tree: Tree, given: Map<Slot, Role>): Inference {
  const fields = sensedFields(tree);
  const unaided = inferRoles(tree, fields, new Map());
  const isNews = ([slot, role]: [Slot, Role]): boolean => !isDeepStrictEqual(unaided.verdicts.get(slot)?.role, role);
  const news = new Map([...given].filter(isNews));
  if (news.size === 0) return unaided;
  const { verdicts, isBenchmark } = inferRoles(tree, fields, given);
  for (const [slot, role] of given) {
    verdicts.set(slot, {
      role,
      reason: news.has(slot) ? "The mapping says so." : (unaided.verdicts.get(slot)?.reason ?? ""),
    });
  }
  // Whoever ignores a benchmark's last figure must still see its fields, to undo that.
  return {
    verdicts,
    isBenchmark: isBenchmark || unaided.isBenchmark || [...given.values()].some((role) => role.as === "metric"),
  };
}

function unused(slot: Slot): Verdict {
  const reason = slot.leaves.some(isFilled)
    ? "Neither a figure nor a condition, as far as its name and values say."
    : "It is empty throughout.";
  return { role: { as: "ignore", provisional: true }, reason };
}

function limitWarnings({ overflowAt, tooWideAt }: Tree): Warning[] {
  const warning = (at: string | null, message: string): Warning[] =>
    at === null ? [] : [{ code: "too-many-fields", message, source: { at, key: "", written: "" } }];
  return [
    ...warning(tooWideAt, `The fields of a JSON object with more than ${MAX_KEYS} keys are not read. Leave some out.`),
    ...warning(
      overflowAt,
      `The file has more than ${formatCount(MAX_FIELDS)} different fields. The rest were not read.`,
    ),
  ];
}

/** One made for another file of a script may well have fields that this file lacks; one written by hand has a typo. */
function strayWarnings(tree: Tree, mapping: Mapping | null | undefined): Warning[] {
  const patterns = Object.keys(mapping?.fields ?? {});
  const strays = patterns.filter((pattern) => !tree.slots.has(pattern));
  if (strays.length === 0 || (mapping?.shape && strays.length < patterns.length)) return [];
  const message = `The mapping names fields that this file does not have: ${strays.slice(0, 5).join(", ")}.`;
  return [{ code: "mapping-mismatch", message, source: null }];
}

/** Reads the blocks of one file that no format claimed. */
export function readUnknown(blocks: Block[], choice: MappingChoice): Inferred {
  const tree = buildTree(blocks);
  const slots = [...tree.slots.values()];
  // Titles come and go with the prose around the tables, so they are no part of the shape.
  const patterns = slots.filter(({ kind }) => kind !== "heading").map(({ pattern }) => pattern);
  const recalled = recall(choice.remembered ?? [], patterns);
  const inference = inferAround(tree, givenRoles(tree, [recalled, choice.mapping]));
  if (!inference.isBenchmark && !(choice.listFields && slots.length > 0))
    return {
      runs: [],
      mapping: null,
      fields: [],
      questions: [],
      warnings: limitWarnings(tree),
      unread: unreadAmong(slots),
    };
  const verdicts = new Map(slots.map((slot) => [slot, inference.verdicts.get(slot) ?? unused(slot)]));
  const offered = givenRoles(tree, [recall(choice.offered ?? [], patterns)]);
  const given = givenRoles(tree, [recalled, choice.mapping]);
  for (const [slot, verdict] of verdicts) {
    const other = offered.get(slot);
    if (verdict.answers) verdict.role = (other?.as !== "ignore" && other) || (verdict.answers[0] ?? null);
    verdict.evidence = given.has(slot) ? "confirmed" : verdict.answers ? "guessed" : "stated";
    if (choice.acceptGuesses && verdict.answers) [verdict.evidence, verdict.answers] = ["confirmed", undefined];
  }
  const roles = new Map([...verdicts].map(([slot, { role }]) => [slot, role]));
  const { runs, warnings } = applyMapping(tree, roles);
  const byKey = new Map([...verdicts].map(([slot, verdict]) => [slot.leaves[0]?.key, verdict]));
  for (const figure of runs.flatMap(({ points }) => points.flatMap(({ measurements }) => measurements))) {
    const verdict = byKey.get(figure?.source.key);
    if (figure) figure.evidence = verdict?.evidence;
    if (figure?.evidence === "guessed") figure.note = verdict?.reason;
  }
  const settled = [...roles].flatMap(([slot, role]) => (role ? [[slot.pattern, role] as const] : []));
  return {
    runs,
    mapping: { version: 1, shape: recalled?.shape ?? shapeOf(patterns), fields: Object.fromEntries(settled) },
    fields: fieldReports(verdicts),
    questions: questionsIn(verdicts),
    warnings: [...limitWarnings(tree), ...strayWarnings(tree, choice.mapping), ...warnings],
    unread: unreadAmong(slots.filter((slot) => (roles.get(slot)?.as ?? "ignore") === "ignore")),
  };
}
