import { type Evidence, weakest } from "@/lib/results/evidence";
import type { DraftMeasurement } from "../../draft";
import type { RecordState } from "../conditions/conditions";
import { SETUP_CONDITIONS, WORKLOAD_CONDITIONS } from "../conditions/conditions";
import type { Layout } from "../conditions/scope";
import { leafAt } from "../fields/field";
import { termsOf } from "../fields/observation";
import { meaningOf, type Verdict, type Verdicts } from "../resolve/verdict";
import type { Entry, Slot } from "../tree/tree";
import { CHECKS } from "./contradictions";
import { centreIn, type Measured, streamSpeedIn } from "./measurements";

/** The field that makes a figure a guess, and why. */
export type Doubt = Pick<Verdict, "rule" | "reason"> & { slot: Slot };

/** Gives each measurement the weakest evidence of all that it rests on. */
export class Grader {
  /** The fields that keep some figure a guess, each with the cause. */
  readonly doubts = new Map<Slot, Pick<Verdict, "rule" | "reason">>();
  /** The fields of load, lengths and setup that are less than stated. */
  private readonly premises: { slot: Slot; isOfFile: boolean }[];

  constructor(
    private readonly verdicts: Verdicts,
    layout: Layout,
    private readonly acceptsGuesses: boolean,
  ) {
    this.premises = [...verdicts].flatMap(([slot, { role, evidence, alternatives = [] }]) => {
      if (evidence === "stated" || role?.as === "metric") return [];
      const meanings = [role, ...alternatives].map((option) => meaningOf(option) ?? "");
      // While the file's setups are in doubt, any record might belong to any of them.
      const isOfSetup = meanings.some((meaning) => meaning === "setting" || SETUP_CONDITIONS.has(meaning));
      const isAside = !slot.leaves.some(({ entry }) => layout.holdsResults(entry));
      return isOfSetup || meanings.some((meaning) => WORKLOAD_CONDITIONS.has(meaning))
        ? { slot, isOfFile: isOfSetup || isAside }
        : [];
    });
  }

  /** Makes the figure of the field `own` a guess, unless guesses are accepted or the doubted field is confirmed. */
  doubt(figure: DraftMeasurement, own: Slot, { slot, rule, reason }: Doubt): Evidence {
    const isConfirmed = this.acceptsGuesses || this.verdicts.get(slot)?.evidence === "confirmed";
    figure.evidence = isConfirmed ? "confirmed" : "guessed";
    if (isConfirmed) return figure.evidence;
    figure.note = slot === own ? reason : `It rests on a guess about ${slot.pattern}. ${reason}`;
    if (!this.doubts.has(slot)) this.doubts.set(slot, { rule, reason });
    return figure.evidence;
  }

  /** Whether a record has its load or length from a nearer field than this one. */
  private isOverridden(slot: Slot, entry: Entry | null): boolean {
    const meaning = meaningOf(this.verdicts.get(slot)?.role) ?? "";
    if (!entry || !WORKLOAD_CONDITIONS.has(meaning)) return false;
    const stating = entry.leaves.filter(
      (leaf) => leaf.amount && meaningOf(this.verdicts.get(leaf.slot)?.role) === meaning,
    );
    return stating.length > 0 ? stating.every((leaf) => leaf.slot !== slot) : this.isOverridden(slot, entry.parent);
  }

  grade(entry: Entry, measurements: Measured[], record: RecordState): void {
    const premises = this.premises
      .filter((premise) => (premise.isOfFile || leafAt(premise, entry)) && !this.isOverridden(premise.slot, entry))
      .map(({ slot }) => slot);
    // A guess that does not fit is no reason to doubt the rest.
    const firm = measurements.filter(({ slot }) => this.verdicts.get(slot)?.evidence !== "guessed");
    const guessedSpeed = streamSpeedIn(measurements) ?? NaN;
    const terms = { ...termsOf(record, (metric) => centreIn(firm, metric)), guessedSpeed };
    for (const measured of measurements) {
      let evidence: Evidence = "stated";
      const doubt = (slot: Slot, rule: string | null, reason: string): void => {
        evidence = weakest(evidence, this.doubt(measured, measured.slot, { slot, rule, reason }));
      };
      for (const slot of [...premises, measured.slot]) {
        const verdict = this.verdicts.get(slot) as Verdict;
        if (verdict.evidence === "guessed") doubt(slot, verdict.rule, verdict.reason);
        else evidence = weakest(evidence, verdict.evidence);
      }
      const check = CHECKS.find(
        ({ metrics, fails }) => (metrics?.includes(measured.metric) ?? true) && fails(terms, measured.stats),
      );
      const own = this.verdicts.get(measured.slot)?.evidence;
      if (check && own !== "guessed") doubt(measured.slot, check.name, check.reason);
      measured.evidence = evidence;
    }
  }
}
