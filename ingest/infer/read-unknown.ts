import { isDeepStrictEqual } from "node:util";
import type { FieldReport, Mapping, Role } from "@/lib/results/mapping";
import type { Question, Unread, Warning } from "@/lib/results/reading";
import type { Block } from "../decode/block";
import type { DraftRun } from "../draft";
import { applyMapping } from "./apply/apply-mapping";
import { type ParsedFile, parseFile } from "./fields/parse-file";
import { fieldReports, limitWarnings, questionsIn, strayWarnings, unreadAmong } from "./report";
import { isBenchmark } from "./resolve/is-benchmark";
import { resolve } from "./resolve/resolve";
import { carriedOver, type Verdict, type Verdicts } from "./resolve/verdict";
import { RULES } from "./rules/registry";
import { addScores } from "./rules/scores";
import { recall, shapeOf } from "./shape";
import { IN_TEXT } from "./tree/prose";
import { isFilled, type Slot, type Tree } from "./tree/tree";

export interface MappingChoice {
  /** Given for this file: applies whatever its `shape` says. */
  mapping?: Mapping | null;
  /** Confirmed earlier, the preferred first: the best fit applies, if any fits. */
  remembered?: Mapping[];
  /** Other people's. The best fit is the best reading of the fields that are guesses, which stay guesses. */
  offered?: Mapping[];
  /** Takes every best reading as confirmed. */
  acceptGuesses?: boolean;
  /** The guesses that a person accepted, which no later guess replaces. */
  accepted?: FieldReport[];
  /** Lists the fields even if none seems to be a result, so that a person can give them roles. */
  listFields?: boolean;
}

export interface Inferred {
  runs: DraftRun[];
  /** Every field's best reading. Null if the blocks hold nothing that could be a result. */
  mapping: Mapping | null;
  fields: FieldReport[];
  questions: Question[];
  warnings: Warning[];
  unread: Unread[];
}

function rolesIn(tree: Tree, mappings: (Mapping | null | undefined)[]): Map<Slot, Role> {
  const roles = new Map<Slot, Role>();
  for (const [pattern, role] of mappings.flatMap((mapping) => Object.entries(mapping?.fields ?? {}))) {
    const slot = tree.slots.get(pattern);
    if (slot && !role.provisional) roles.set(slot, role);
  }
  return roles;
}

/** Whoever edits one statistic in an inferred mapping leaves the figure's others as they were, yet means them too. */
function withoutUnedited(given: Map<Slot, Role>, { groups }: ParsedFile, unaided: Verdicts): Map<Slot, Role> {
  const isEdited = (slot: Slot): boolean =>
    given.has(slot) && !isDeepStrictEqual(given.get(slot), unaided.get(slot)?.role);
  const edited = [...groups.values()].filter((members) =>
    members.some(({ slot }) => isEdited(slot) && given.get(slot)?.as === "metric"),
  );
  const stale = new Set(
    edited.flat().flatMap(({ slot }) => (isEdited(slot) || given.get(slot)?.as !== "metric" ? [] : slot)),
  );
  return new Map([...given].filter(([slot]) => !stale.has(slot)));
}

/** Somebody else's role replaces a guess or fills a gap, as a guess. */
function offer(verdicts: Verdicts, offered: Map<Slot, Role>, { groups }: ParsedFile): void {
  for (const members of groups.values()) {
    const role = members.map(({ slot }) => offered.get(slot)).find((found) => found && found.as !== "ignore");
    for (const member of role ? members : []) {
      const own = verdicts.get(member.slot);
      if (!role || (own && own.evidence !== "guessed")) continue;
      const alternatives = [own?.role ?? [], own?.alternatives ?? []].flat();
      const reason = "Somebody else chose this for a file of the same shape, but this file's uploader has not.";
      verdicts.set(member.slot, {
        role: offered.get(member.slot) ?? carriedOver(role, member),
        evidence: "guessed",
        rule: "offered-mapping",
        reason,
        alternatives,
      });
    }
  }
}

function unused({ leaves }: Slot): Verdict {
  const reason = leaves.some(isFilled)
    ? "Neither a figure nor a condition, as far as its name and values say."
    : "It is empty throughout.";
  return { role: { as: "ignore", provisional: true }, evidence: "stated", rule: null, reason };
}

/** Reads the blocks of one file that no format claimed. */
export function readUnknown(blocks: Block[], choice: MappingChoice, rules = RULES): Inferred {
  const parsed = parseFile(blocks);
  const { tree } = parsed;
  const slots = [...tree.slots.values()];
  // Titles and remarks come and go, so they are no part of the shape.
  const patterns = slots.flatMap(({ kind, pattern }) =>
    kind === "heading" || pattern.startsWith(IN_TEXT) ? [] : pattern,
  );
  const recalled = recall(choice.remembered ?? [], patterns);
  const given = rolesIn(tree, [recalled, choice.mapping]);
  const unaided = resolve(parsed, new Map(), rules);
  const found = given.size > 0 ? resolve(parsed, withoutUnedited(given, parsed, unaided), rules) : unaided;
  offer(found, rolesIn(tree, [recall(choice.offered ?? [], patterns)]), parsed);
  addScores(parsed, found);
  for (const { path, role } of choice.accepted ?? []) {
    const slot = tree.slots.get(path);
    const own = slot && found.get(slot);
    if (slot && role && own?.evidence === "guessed") found.set(slot, { ...own, role });
  }
  // Whoever ignores a benchmark's last figure must still see its fields, to undo that.
  const isOfInterest =
    isBenchmark(parsed, found) || isBenchmark(parsed, unaided) || [...given.values()].some(({ as }) => as === "metric");
  if (!isOfInterest && !(choice.listFields && slots.length > 0))
    return {
      runs: [],
      mapping: null,
      fields: [],
      questions: [],
      warnings: limitWarnings(tree),
      unread: unreadAmong(slots),
    };

  const verdicts: Verdicts = new Map(slots.map((slot) => [slot, found.get(slot) ?? unused(slot)]));
  const { runs, warnings, doubts } = applyMapping(parsed, verdicts, choice.acceptGuesses ?? false);
  const asked: Slot[] = [];
  for (const [lead, members] of parsed.groups) {
    const doubt = members.map(({ slot }) => doubts.get(slot)).find(Boolean);
    if (doubt || verdicts.get(lead.slot)?.role === null) asked.push(lead.slot);
    for (const { slot } of members) {
      const verdict = verdicts.get(slot) as Verdict;
      if (doubt) verdicts.set(slot, { ...verdict, ...doubt, evidence: "guessed" });
      else if (verdict.evidence === "guessed" && verdict.role)
        // Nobody need be asked about a field that no figure rests on.
        verdicts.set(
          slot,
          choice.acceptGuesses
            ? { ...verdict, evidence: "confirmed" }
            : { ...verdict, role: { ...verdict.role, provisional: true } },
        );
    }
  }
  const roles = [...verdicts].flatMap(([slot, { role }]) => (role ? [[slot.pattern, role] as const] : []));
  return {
    runs,
    mapping: { version: 1, shape: recalled?.shape ?? shapeOf(patterns), fields: Object.fromEntries(roles) },
    fields: fieldReports(verdicts),
    questions: questionsIn(
      slots.filter((slot) => asked.includes(slot)),
      verdicts,
    ),
    warnings: [...limitWarnings(tree), ...strayWarnings(tree, choice.mapping), ...warnings],
    unread: unreadAmong(slots.filter((slot) => (verdicts.get(slot)?.role?.as ?? "ignore") === "ignore")),
  };
}
