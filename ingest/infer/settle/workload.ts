import { settleKey } from "./data-keys";
import { hasAggregate, trendAlong, type Witness, witnessesOf } from "./evidence";
import { conditionRole, type Field, type Inquiry, levelAt } from "./inquiry";
import { hintOf, isForeign, ownName } from "./named-conditions";
import { countsRequests } from "./sums";

const LARGEST_BATCH = 256;
const LONGEST_OUTPUT = 65_536;
const LONG_REPLY = 4096;
const SHORT_REPLY = 32;

/** How far the first figure that passes `isProbe` moves from the field's lowest value to its highest. */
function response(inquiry: Inquiry, field: Field, isProbe: (figure: Field) => boolean): number | undefined {
  const scope = inquiry.scope();
  const levelOf = ({ leaf }: Witness): number | undefined => levelAt(field, leaf.entry);
  const probes = inquiry.figures
    .filter((figure) => isProbe(figure) && figure.sense.stat !== "sd" && figure.sense.stat !== "n")
    .slice(0, 6);
  return probes
    .map((probe) => trendAlong(witnessesOf(inquiry, scope, probe, 120), levelOf)?.last)
    .find((last) => last !== undefined);
}

function settleMaybeConcurrency(inquiry: Inquiry, field: Field, rank: number): void {
  const { numbers, varies, sample } = field;
  if (field.sense.name === "n") {
    const growth = field.varies
      ? response(inquiry, field, ({ sense }) => sense.quantity === "rate" && sense.scope === "all")
      : undefined;
    const isLevel = growth !== undefined || /^concurren/.test(field.sense.context[0] ?? "");
    if (isLevel && inquiry.withCondition("concurrency").length === 0)
      inquiry.settle(field, conditionRole("concurrency"), "It numbers the levels of a test of several streams.", rank);
    return;
  }
  const isBatch = /^(batch|b)/.test(field.sense.name);
  const least = Math.min(...numbers);
  const hasChunkSize = inquiry.fields.some((other) => /^(n )?(u ?batch|ub\b|gpu layers|ngl)/.test(ownName(other)));
  const isChunk = isBatch && (least > LARGEST_BATCH || (least >= 32 && (hasChunkSize || !hasAggregate(inquiry))));
  const isStated = inquiry.withCondition("concurrency").some((stated) => stated.sample.some((leaf) => !leaf.list));
  const isBesideFigures =
    field.sense.context.every((name) => !/config|server|serving|engine|settings|options|env/.test(name)) &&
    sample.some(({ entry }) => inquiry.layout.holdsResults(entry));
  if (sample.every((leaf) => leaf.list) && !isChunk) inquiry.ignore(field, "The levels that were tried.");
  else if (isChunk)
    inquiry.settle(field, { as: "setting" }, "Too large to be a number of streams: the size of a prompt's chunks.");
  else if (isStated) return;
  else if (varies || least === 1 || hasAggregate(inquiry))
    inquiry.settle(
      field,
      conditionRole("concurrency"),
      "By its name, and nothing else gives the number of streams.",
      rank,
    );
  else if (isBesideFigures)
    inquiry.ask(field, "It may be the number of streams that ran, or only the number allowed.", [
      conditionRole("concurrency"),
      { as: "setting" },
    ]);
  else inquiry.settle(field, { as: "setting" }, "The number of streams that the server allows.");
}

function settleMaybeContext(inquiry: Inquiry, field: Field, rank: number): void {
  if (!field.varies) {
    if (/seq/.test(field.sense.name))
      inquiry.settle(field, conditionRole("nominal_input_tokens"), "By its name.", rank);
    return;
  }
  // Nobody allocates a context of 1,453 tokens.
  if (
    field.sense.name === "context" &&
    field.numbers.some((number) => number === 0 || (number % 64 !== 0 && number % 100 !== 0))
  ) {
    inquiry.settle(field, conditionRole("nominal_input_tokens"), "Its values are counts, not sizes of a buffer.", rank);
    return;
  }
  const wait = response(
    inquiry,
    field,
    ({ sense }) => sense.subject === "ttft" || (sense.subject === "prefill" && sense.quantity === "time"),
  );
  const speed = response(inquiry, field, ({ sense }) => sense.quantity === "rate");
  const isFilled =
    wait === undefined
      ? speed !== undefined && (Math.abs(speed - 1) > 0.05 || field.sense.name === "context")
      : wait > 1.5;
  if (isFilled)
    inquiry.settle(
      field,
      conditionRole("nominal_input_tokens"),
      "The figures change with it, as they do with a prompt's length.",
      rank,
    );
}

/** Whether a count grows in step with the number of streams, so that it is their sum. */
function isSummed(inquiry: Inquiry, field: Field, side: "input" | "output"): boolean {
  const witnesses = witnessesOf(inquiry, inquiry.scope(), field, 120).filter(({ facts }) => facts.concurrency);
  const levelOf = ({ facts }: Witness): number | undefined => facts.concurrency;
  const limit =
    side === "output" ? inquiry.withCondition("nominal_output_tokens").flatMap(({ numbers }) => numbers) : [];
  const isOverLimit = ({ value, facts }: Witness): boolean =>
    (facts.concurrency ?? 1) > 1 && value > 1.5 * Math.max(...limit);
  if (limit.length > 0 && witnesses.some(isOverLimit)) return true;
  const whole = trendAlong(witnesses, levelOf);
  const each = trendAlong(
    witnesses.map((witness) => ({ ...witness, value: witness.value / (levelOf(witness) ?? 1) })),
    levelOf,
  );
  return whole !== null && each !== null && whole.last > 1.7 && each.last > 0.7;
}

/** Whether a count stands beside a number of requests and is too large to be one request's. */
function isOfAllRequests(inquiry: Inquiry, field: Field): boolean {
  if (field.sense.stat !== null || field.sense.scope === "stream" || field.sample.some(({ list }) => list))
    return false;
  if (!inquiry.withCondition("requests").some(countsRequests)) return false;
  const limits = inquiry.withCondition("nominal_output_tokens").flatMap(({ numbers }) => numbers);
  const least = limits.length > 0 ? 1.5 * Math.max(...limits) : LONG_REPLY;
  const ofMany = witnessesOf(inquiry, inquiry.scope(), field).filter(({ tally }) => (tally.requests ?? 1) > 1);
  return (
    ofMany.some(({ value }) => value > least) &&
    ofMany.every(({ value, tally }) => value >= SHORT_REPLY * (tally.requests ?? 1))
  );
}

/** An engine's threads leave the number of tokens alone, but each of a client's threads sends a request. */
function settleClientThreads(inquiry: Inquiry, given: Set<Field>): void {
  if (inquiry.withCondition("concurrency").length > 0) return;
  const threads = inquiry.fields.find((field) => field.varies && /^(n )?threads$/.test(ownName(field)));
  if (!threads || given.has(threads)) return;
  const levelOf = ({ leaf }: Witness): number | undefined => levelAt(threads, leaf.entry);
  const isInStep = (count: Field): boolean => {
    const witnesses = witnessesOf(inquiry, inquiry.scope(), count, 120);
    const shares = witnesses.map((witness) => ({ ...witness, value: witness.value / (levelOf(witness) ?? 1) }));
    return (trendAlong(witnesses, levelOf)?.last ?? 0) > 1.7 && (trendAlong(shares, levelOf)?.last ?? 0) > 0.7;
  };
  const counts = inquiry.fields.filter((field) =>
    /^(bare|total|output|total_output)_tokens$/.test(hintOf(field)?.hint ?? ""),
  );
  if (counts.slice(0, 6).some(isInStep))
    inquiry.settle(threads, conditionRole("concurrency"), "The tokens generated grow in step with it.");
}

function settleTokens(inquiry: Inquiry, field: Field, hint: "bare_tokens" | "total_tokens"): void {
  const { subject } = field.sense;
  if (hint === "bare_tokens") {
    if (Math.min(...field.numbers) > LONGEST_OUTPUT && subject !== "prefill") return;
    const isPrompt =
      subject === "prefill" ||
      subject === "embed" ||
      !inquiry.figures.some(({ sense }) => sense.subject !== "prefill" && sense.subject !== "ttft");
    inquiry.settle(
      field,
      conditionRole(isPrompt ? "input_tokens" : "output_tokens"),
      isPrompt ? "A count beside a prompt's figures." : "A bare count of tokens is of those generated.",
      50,
    );
    return;
  }
  const isCountedElsewhere = inquiry
    .withCondition("output_tokens")
    .concat(inquiry.withCondition("total_output_tokens"))
    .some((other) => other.sample[0]?.entry === field.sample[0]?.entry);
  const witnesses = witnessesOf(inquiry, inquiry.scope(), field);
  const isOfMany = witnesses.some(
    ({ facts, tally }) => (tally.requests ?? tally.completed ?? facts.concurrency ?? 1) > 1,
  );
  const fitsLimit = witnesses.every(
    ({ value, facts, tally }) =>
      value <= (facts.output ?? Infinity) * (tally.requests ?? tally.completed ?? facts.concurrency ?? 1),
  );
  if (isCountedElsewhere || !fitsLimit) inquiry.ignore(field, "It may include the prompt's tokens.");
  else if (isOfMany)
    inquiry.settle(field, conditionRole("total_output_tokens"), "A total beside several requests.", 50);
  else if (inquiry.withCondition("input_tokens").length > 0) return;
  else if (inquiry.figures.some(({ sense }) => sense.quantity === "rate" || /ttft|tpot|itl/.test(sense.subject ?? "")))
    inquiry.settle(field, conditionRole("output_tokens"), "The only count of tokens.", 60);
  // Speeds would be derived from it, and an API's total counts the prompt too.
  else if (
    witnesses.some(({ neighbours }) => neighbours.some((leaf) => inquiry.fieldAt(leaf).sense.quantity === "time"))
  )
    inquiry.ask(field, "It may include the prompt's tokens.", [conditionRole("output_tokens")]);
}

/** A `depth` that the counted prompt always comes close to is the length asked for, not a context before it. */
function settleDepths(inquiry: Inquiry, given: Set<Field>): void {
  for (const field of inquiry.withCondition("depth_tokens")) {
    if (given.has(field) || !/depth/.test(field.sense.name)) continue;
    const witnesses = witnessesOf(inquiry, inquiry.scope(), field);
    const isPrompt = ({ value, tally: { input_tokens: counted = 0 } }: Witness): boolean =>
      counted > 0.7 * value && counted < 1.4 * value;
    const isCounted = witnesses.some(({ tally }) => (tally.input_tokens ?? 0) % 64 !== 0);
    const deep = witnesses.filter(({ value }) => value === Math.max(...witnesses.map((other) => other.value)));
    if (
      isCounted &&
      deep.every(isPrompt) &&
      witnesses.every(({ value, tally }) => (tally.input_tokens ?? 0) > 0.7 * value)
    )
      inquiry.settle(field, conditionRole("nominal_input_tokens"), "The counted prompt is about this long.");
  }
}

/** A request rate that someone typed was offered; one that was measured is never so round. */
function settleOfferedRates(inquiry: Inquiry): void {
  for (const field of inquiry.unsettled()) {
    const isBare = /^(rps|rate)$/.test(field.sense.name) && field.isNumeric;
    const isTyped = field.numbers.every(
      (number) =>
        number > 0 && Number.isInteger(Number((number * 20).toFixed(6))) && Number(number.toPrecision(2)) === number,
    );
    const isFirst = field.sample.every(
      ({ entry }) => entry.leaves.find((leaf) => inquiry.fieldAt(leaf).sense.quantity)?.slot === field.slot,
    );
    const isClosedLoop = inquiry.withCondition("concurrency").some(({ varies }) => varies);
    if (isBare && isTyped && (field.sense.name === "rate" || (isFirst && !isClosedLoop)))
      inquiry.settle(field, conditionRole("request_rate"), "Round rates are those that were offered.");
  }
  for (const field of inquiry.withCondition("request_rate")) {
    const isMeasured =
      /^request rates?$/.test(field.sense.name) &&
      field.numbers.some((number) => Number(number.toPrecision(3)) !== number);
    if (isMeasured)
      inquiry.ask(field, "It may be the rate offered or the rate achieved.", [
        { as: "metric", metric: "request_rps", unit: "req/s" },
        conditionRole("request_rate"),
      ]);
  }
}

/** Settles the fields whose names could be part of the workload or not. */
export function settleWorkload(inquiry: Inquiry, given: Set<Field>): void {
  const hinted = inquiry.unsettled().flatMap((field) => {
    const found = hintOf(field);
    return found && !isForeign(field, inquiry) ? [{ field, ...found }] : [];
  });
  for (const field of inquiry.unsettled()) if (field.slot.kind === "key") settleKey(inquiry, field);
  settleClientThreads(inquiry, given);
  // Of two names of like trust, the one that varies is the load and the other a cap on it.
  const ordered = hinted.toSorted((a, b) => a.rank - b.rank || Number(b.field.varies) - Number(a.field.varies));
  for (const { field, hint, rank } of ordered) {
    if (hint === "maybe_concurrency") settleMaybeConcurrency(inquiry, field, rank);
    else if (hint === "maybe_context") settleMaybeContext(inquiry, field, rank);
    else if (hint === "bare_tokens" || hint === "total_tokens") settleTokens(inquiry, field, hint);
  }
  settleOfferedRates(inquiry);
  settleDepths(inquiry, given);
  for (const side of ["input", "output"] as const) {
    for (const field of inquiry.withCondition(`${side}_tokens`)) {
      if (!given.has(field) && isSummed(inquiry, field, side))
        inquiry.settle(field, conditionRole(`total_${side}_tokens`), "It grows in step with the number of streams.");
    }
  }
  for (const field of inquiry.withCondition("output_tokens")) {
    if (!given.has(field) && isOfAllRequests(inquiry, field))
      inquiry.settle(field, conditionRole("total_output_tokens"), "It is too large to be one request's.");
  }
}
