import type { MetricId } from "@/lib/metrics/metrics";
import { unitFactor } from "@/lib/metrics/units";
import type { Role } from "@/lib/results/mapping";
import { hasLooseNumber } from "../names/parse-name";
import type { Entry } from "../tree/tree";
import {
  DESCRIPTIVE_SECTION,
  GROUP_OF_REQUESTS,
  OF_ONE_REQUEST,
  OF_WHOLE_TEST,
  QUANTITY_WORDS,
} from "../vocabulary/figures";
import { CENTRES, type Family, familiesOf, numberOf, typical, type Witness, witnessesOf } from "./evidence";
import { isNearAClock, isShareOfRequest, isSince1970 } from "./false-times";
import { askFamily, followGiven, metricRole, settleFamily } from "./figure-roles";
import { conditionRole, type Field, type Inquiry } from "./inquiry";
import { timeUnitsOf } from "./time-units";
import { includesWait, isBesideChunkGap, isPerTokenOfAll } from "./token-times";

type Meaning = MetricId | "duration" | "prefill_time" | "decode_time";

interface Finding {
  /** Several: a question. None: not a figure. */
  meanings: Meaning[];
  reason: string;
}

const BY_NAME = "By its name.";
const NAMED: Record<string, MetricId> = { ttft: "ttft_s", tpot: "tpot_s", itl: "itl_s", load: "load_s" };
/** In tok/s. Few streams are faster, so a time that implies more is suspect. */
const FASTEST_STREAM = 1000;

function roleOf(field: Field, meaning: Meaning, unit: string): Role {
  return meaning === "duration" || meaning === "prefill_time" || meaning === "decode_time"
    ? conditionRole(meaning, unit)
    : metricRole(field, meaning, unit);
}

function hasNeighbour(inquiry: Inquiry, witnesses: Witness[], test: (field: Field) => boolean): boolean {
  return witnesses.some(({ neighbours }) =>
    neighbours.some((leaf) => !inquiry.fieldAt(leaf).sense.notMeasured && test(inquiry.fieldAt(leaf))),
  );
}

/** How many times longer this time is than the record's tokens take at its speed of generation. */
function timesExpected(inquiry: Inquiry, witnesses: Witness[], factor: number): number | undefined {
  return typical(witnesses, ({ value, facts, neighbours, figure }) => {
    const speeds = neighbours.filter((leaf) => {
      const { quantity, subject, stat, scope, notMeasured } = inquiry.fieldAt(leaf).sense;
      return quantity === "rate" && !notMeasured && subject !== "prefill" && scope !== "all" && CENTRES.includes(stat);
    });
    // A bare `throughput` beside a speed of tokens may count requests.
    const speed = speeds.find((leaf) => /tps|tokens/.test(inquiry.fieldAt(leaf).sense.name)) ?? speeds[0];
    if (!speed || !facts.output || facts.outputIsLimit || (facts.concurrency ?? 1) > 1) return undefined;
    const seconds = value * factor;
    // A speed that counts the prompt too accounts for the time as well.
    if (Math.abs((facts.output + (facts.input ?? 0)) / seconds / numberOf(speed) - 1) < 0.02) return 1;
    return seconds / ((figure("ttft_s") ?? 0) + facts.output / numberOf(speed));
  });
}

/** Whether the records that hold this time have lists of results of their own below them. */
function spansRecords(inquiry: Inquiry, witnesses: Witness[]): boolean {
  const isResult = (entry: Entry): boolean => entry.kind === "item" && inquiry.layout.holdsResults(entry);
  return witnesses.some(({ leaf, tally }) => !tally.input_tokens && leaf.entry.children.filter(isResult).length > 1);
}

/** `wall_s`, `elapsed` and `total` are one request's time in one file and a whole test's in the next. */
function requestOrTest(inquiry: Inquiry, { lead }: Family, witnesses: Witness[], factor: number): Finding {
  const { name, stat } = lead.sense;
  const has = (test: (field: Field) => boolean): boolean => hasNeighbour(inquiry, witnesses, test);
  const test = (reason: string): Finding => ({ meanings: ["duration"], reason });
  const hasSpeed = has(({ sense }) => sense.quantity === "rate" || /ttft|tpot/.test(sense.subject ?? ""));
  if (
    !hasSpeed &&
    !witnesses.some(({ tally }) => tally.output_tokens ?? tally.total_output_tokens ?? tally.input_tokens)
  )
    return { meanings: [], reason: "A duration with no tokens or speed beside it." };
  const isConfigured = lead.sense.context.slice(0, 1).some((parent) => DESCRIPTIVE_SECTION.test(parent));
  if (lead.sense.phase === "cold" || (isConfigured && !lead.varies))
    return { meanings: [], reason: "It describes the test, not a request." };
  if (OF_WHOLE_TEST.test(name)) return test(BY_NAME);
  const isSingle = stat === null && !lead.sample[0]?.list;
  const isOfMany = witnesses.some(
    ({ tally }) => (tally.requests ?? tally.completed ?? 1) > 1 || tally.total_output_tokens,
  );
  const hasStats = has(
    ({ sense }) =>
      sense.stat !== null &&
      (/rate|time/.test(sense.quantity ?? "") || (/\btokens\b/.test(sense.name) && !/^(max|min)$/.test(sense.stat))),
  );
  const hasLatency = has(({ sense }) => sense.stat !== null && sense.subject === null && /latenc/.test(sense.name));
  if (isSingle && isOfMany && hasLatency) return test("It stands beside the latencies of several requests.");
  if (isSingle && !hasSpeed && spansRecords(inquiry, witnesses)) return test("It stands over records with speeds.");
  const isOfToolRun =
    lead.numbers.every(Number.isInteger) &&
    lead.sense.unit === "s" &&
    witnesses.every(({ facts }) => !facts.output) &&
    has(({ sense }) => /\btg\b/.test(sense.name));
  if (isOfToolRun) return test("Whole seconds beside the speeds of separate tests.");
  const ratio = timesExpected(inquiry, witnesses, factor);
  if (witnesses.some(({ facts }) => (facts.concurrency ?? 1) > 1 || facts.rate)) {
    const isLevel =
      isOfMany ||
      (hasStats && lead.sense.scope !== "stream") ||
      has(({ sense }) => sense.scope === "all") ||
      !(lead.sense.scope === "stream" || has(({ sense }) => sense.subject === "ttft"));
    if (isLevel && (isSingle || /wall|elapsed|duration/.test(name)))
      return test("It stands beside the figures of several streams.");
  } else if (isSingle && (isOfMany || hasStats) && !(ratio !== undefined && ratio < 1.3))
    return test("It stands beside statistics of several requests.");
  if (ratio !== undefined && ratio > 1.9 && has(({ sense }) => sense.subject === "ttft"))
    return test("It is far longer than one request of these tokens takes.");
  const isOfSuite =
    isSingle &&
    witnesses.every(({ facts }) => !facts.output && !facts.input) &&
    !has(({ sense }) => sense.subject === "ttft") &&
    inquiry.fields.some(
      ({ sense, slot }) => /\bpass(ed)?\b/.test(sense.name) && slot.leaves.some(({ amount }) => amount),
    );
  if (isOfSuite) return test("It stands beside a count of passed tasks, and no request's tokens.");
  const isOnlyStatistic =
    stat !== null && lead.sense.subject === null && !name.split(" ").some((word) => QUANTITY_WORDS.has(word));
  const overWait = typical(witnesses, ({ value, figure }) => (value * factor) / (figure("ttft_s") ?? Number.NaN));
  if (isOnlyStatistic && ratio === undefined && !((overWait ?? 0) > 1))
    return { meanings: ["e2e_s", "ttft_s", "tpot_s"], reason: "Its name does not say what was timed." };
  return { meanings: ["e2e_s"], reason: "It stands beside one request's tokens and speeds." };
}

function ofGeneration(inquiry: Inquiry, { lead }: Family, witnesses: Witness[], factor: number): Finding {
  const offOneToken = typical(witnesses, ({ value, speeds }) =>
    Math.min(...speeds.map((speed) => Math.abs(speed * value * factor - 1))),
  );
  if ((offOneToken ?? 1) < 0.05)
    return { meanings: ["tpot_s"], reason: "It is one token's time at the speed beside it." };
  const implied = typical(witnesses, ({ value, tally, speeds }) =>
    speeds.length > 0 ? undefined : (tally.output_tokens ?? Number.NaN) / (value * factor),
  );
  if ((implied ?? 0) > FASTEST_STREAM)
    return { meanings: ["tpot_s", "decode_time"], reason: "It is very short for all the tokens, and may be one's." };
  const isPlain = /\b(decode|decoding|eval|predicted|tg)\b/.test(`${lead.sense.name} ${lead.sense.context[0]}`);
  const isPart = hasNeighbour(
    inquiry,
    witnesses,
    ({ sense }) =>
      sense.quantity !== "rate" &&
      (sense.subject === "prefill"
        ? sense.quantity === "time"
        : /^(whole|e2e)$/.test(sense.subject ?? "") || sense.name.includes("latency")),
  );
  if (/\blatency\b/.test(lead.sense.name) && !witnesses.some(({ tally }) => tally.output_tokens))
    return { meanings: ["tpot_s", "decode_time", "e2e_s"], reason: "It may be per token or for all of them." };
  if (!isPlain && /\bwall\b/.test(lead.sense.name) && isPart)
    return { meanings: [], reason: "Timed from outside, so it may include the prompt." };
  if (isPlain || isPart)
    return { meanings: ["decode_time"], reason: "The time of one phase, used to check the speeds." };
  const hasNamedSpeed = hasNeighbour(
    inquiry,
    witnesses,
    ({ sense }) => sense.quantity === "rate" && sense.subject === "decode",
  );
  return {
    meanings: hasNamedSpeed ? ["decode_time"] : ["e2e_s", "decode_time"],
    reason: hasNamedSpeed ? "The time of one phase." : "It may or may not include the time spent on the prompt.",
  };
}

/** `batch_wall_s` or `round_duration`: how long several requests took together. */
function timesGroup({ sense: { unknown, subject, stat, name } }: Field): boolean {
  const isWhole = (subject === null || subject === "whole") && stat === null && !OF_ONE_REQUEST.test(name);
  return isWhole && unknown.every((word) => GROUP_OF_REQUESTS.has(word));
}

/** `baseline_latency` beside `baseline_tps` is that variant's request, not the time of some other step. */
function isOfVariant(inquiry: Inquiry, { sense: { unknown, name } }: Field): boolean {
  return (
    /\blatency\b/.test(name) &&
    inquiry.figures.some(({ sense }) => /\btps\b/.test(sense.name) && sense.unknown.join() === unknown.join())
  );
}

function meaningOf(inquiry: Inquiry, family: Family, witnesses: Witness[], factor: number): Finding {
  const { subject, name, unknown, unit } = family.lead.sense;
  const named = NAMED[subject ?? ""];
  if (isSince1970(family.lead) || isNearAClock(inquiry, witnesses, unit ? 1.01 : 1.2))
    return { meanings: [], reason: "A point in time." };
  if (subject === "itl" && isBesideChunkGap(inquiry, family.lead))
    return { meanings: ["tpot_s"], reason: "The gap between chunks is given too, so this is the time per token." };
  if ((subject === "tpot" || subject === "itl") && isPerTokenOfAll(inquiry)) {
    return subject === "itl"
      ? { meanings: ["tpot_s"], reason: "The time per output token is computed from it, so it is per token." }
      : { meanings: [], reason: "It counts the first token too. The inter-token latency is the time per token." };
  }
  if (subject === "ttft" && isShareOfRequest(inquiry, family.lead, witnesses))
    return { meanings: [], reason: "It is a fixed share of the request's time, so it was not measured." };
  if (subject === "tpot" && /prefill|prompt/.test(`${name} ${family.lead.sense.context[0]}`))
    return { meanings: [], reason: "A time per prompt token." };
  if (subject === "load" && /\b(un|test)/.test(name))
    return { meanings: [], reason: "Not the time that the model took to load." };
  if ((subject === "tpot" || subject === "itl") && includesWait(witnesses, factor)) {
    return {
      meanings: [],
      reason: "It is the whole request's time over its tokens, so it includes the wait for the first.",
    };
  }
  if (named)
    return hasLooseNumber(family.lead.sense)
      ? { meanings: [], reason: "Its name holds a number that nothing explains." }
      : { meanings: [named], reason: BY_NAME };
  if (unknown.length > 0 && subject !== "e2e" && !timesGroup(family.lead) && !isOfVariant(inquiry, family.lead))
    return { meanings: [], reason: "The time of something that is not stored." };
  if (subject === "prefill")
    return { meanings: ["prefill_time"], reason: "The time of one phase, used to check the speeds." };
  if (subject === "decode") return ofGeneration(inquiry, family, witnesses, factor);
  const isOfAll =
    subject === "whole" &&
    family.lead.sense.stat === null &&
    witnesses.some(({ tally }) => tally.total_output_tokens && !tally.input_tokens && !tally.total_input_tokens);
  const found =
    (OF_ONE_REQUEST.test(name) && !isOfAll) || subject === "output"
      ? { meanings: ["e2e_s" as const], reason: BY_NAME }
      : requestOrTest(inquiry, family, witnesses, factor);
  if (found.meanings[0] !== "e2e_s") return found;
  const ratio = timesExpected(inquiry, witnesses, factor);
  const overWait = typical(witnesses, ({ value, figure }) => (value * factor) / (figure("ttft_s") ?? Number.NaN));
  const isCentre = CENTRES.includes(family.lead.sense.stat);
  if (isCentre && ((ratio ?? 1) < 0.4 || (overWait ?? 1) < 0.9))
    return { meanings: ["tpot_s", "ttft_s", "e2e_s"], reason: "It is too short to be a whole request." };
  return found;
}

/** Settles every field that holds a duration. */
export function settleTimes(inquiry: Inquiry): void {
  const isTime = ({ sense }: Field): boolean =>
    sense.quantity === "time" || (sense.quantity === null && /^(whole|e2e)$/.test(sense.subject ?? ""));
  const all = familiesOf(inquiry.figures.filter(isTime));
  const scope = inquiry.scope();
  const units = timeUnitsOf(inquiry, scope, all);
  // A settled wait helps to judge a request's time, and both help to judge a time per token.
  const turnOf = ({ lead: { sense } }: Family): number =>
    sense.subject === "ttft" ? 0 : /tpot|itl/.test(sense.subject ?? "") ? 2 : 1;
  const ordered = all.toSorted((a, b) => turnOf(a) - turnOf(b));
  for (const family of ordered.filter((open) => !followGiven(inquiry, open))) {
    const found = units.get(family);
    const witnesses = witnessesOf(inquiry, scope, family.lead);
    const { meanings, reason } = meaningOf(
      inquiry,
      family,
      witnesses,
      found ? (unitFactor(found.unit, "s") ?? 1) : Number.NaN,
    );
    const [meaning] = meanings;
    const likely = found
      ? [found.unit]
      : (typical(witnesses, ({ value }) => value) ?? 0) > 60
        ? ["ms", "s"]
        : ["s", "ms"];
    if (!meaning) settleFamily(inquiry, family, () => ({ as: "ignore" }), reason);
    else if (found && meanings.length === 1)
      settleFamily(
        inquiry,
        family,
        (member) => roleOf(member, meaning, member.sense.unit ?? found.unit),
        `${reason} ${found.reason}`.trim(),
      );
    else if (family.lead.sense.quantity === null || (meanings.length === 1 && !meaning.endsWith("_s")))
      settleFamily(inquiry, family, () => ({ as: "ignore", provisional: true }), "Nothing gives its unit.");
    else
      askFamily(
        inquiry,
        family,
        found ? reason : "Nothing gives its unit.",
        meanings.flatMap((one) => likely.map((unit) => roleOf(family.lead, one, unit))),
      );
  }
}
