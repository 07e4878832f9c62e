import type { Leaf } from "../tree/tree";
import { NUMBERED_LEVEL } from "../vocabulary/values";
import { settleKey } from "./data-keys";
import { growsInStep, hasAggregate, trendAlong, type Witness, witnessesOf } from "./evidence";
import { conditionRole, type Field, type Inquiry, levelAt } from "./inquiry";
import { hintOf, isForeign, mostly, ownName } from "./named-conditions";
import { reviseCounts, settleTokens } from "./token-counts";

const LARGEST_BATCH = 256;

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

/** An offline test sets both lengths and runs its whole batch. */
function hasFixedLengths(inquiry: Inquiry): boolean {
  return (["input_tokens", "output_tokens"] as const).every((condition) =>
    inquiry.withCondition(condition).some(({ sense }) => sense.name.includes("length")),
  );
}

/** Another list of the file may state its loads, while these records vary theirs under this name alone. */
function isOnlyLoadOfItsRecords(inquiry: Inquiry, { varies, sample }: Field): boolean {
  const scope = inquiry.scope();
  const isSum = (leaf: Leaf): boolean => inquiry.fieldAt(leaf).sense.scope === "all";
  return varies && sample.every(({ entry }) => entry.leaves.some(isSum) && !scope.of(entry).facts.concurrency);
}

function settleMaybeConcurrency(inquiry: Inquiry, field: Field, rank: number): void {
  const { numbers, varies, sample } = field;
  if (field.sense.name === "n") {
    const growth = field.varies
      ? response(inquiry, field, ({ sense }) => sense.quantity === "rate" && sense.scope === "all")
      : undefined;
    const isLevel = growth !== undefined || /^concurren/.test(field.sense.context[0] ?? "");
    if (
      isLevel &&
      inquiry.withCondition("concurrency").every((load) => mostly(load, (text) => NUMBERED_LEVEL.test(text)))
    )
      inquiry.settle(field, conditionRole("concurrency"), "It numbers the levels of a test of several streams.", rank);
    return;
  }
  const isPaced = inquiry.withCondition("request_rate").some((rate) => rate.varies);
  if (
    varies &&
    isPaced &&
    field.sense.name.startsWith("max") &&
    numbers.some((n) => n > 8 && n % 4 !== 0 && n % 5 !== 0)
  ) {
    inquiry.ignore(field, "The most requests that the offered rate happened to bring together.");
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
  else if (isStated && !isOnlyLoadOfItsRecords(inquiry, field)) return;
  else if (varies || least === 1 || hasAggregate(inquiry) || (isBatch && isBesideFigures && hasFixedLengths(inquiry)))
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

/** An engine's threads leave the number of tokens alone, but each of a client's threads sends a request. */
function settleClientThreads(inquiry: Inquiry, given: Set<Field>): void {
  if (inquiry.withCondition("concurrency").length > 0) return;
  const threads = inquiry.fields.find((field) => field.varies && /^(n )?threads$/.test(ownName(field)));
  if (!threads || given.has(threads)) return;
  const levelOf = ({ leaf }: Witness): number | undefined => levelAt(threads, leaf.entry);
  const isInStep = (count: Field): boolean => growsInStep(witnessesOf(inquiry, inquiry.scope(), count, 120), levelOf);
  const counts = inquiry.fields.filter((field) =>
    /^(bare|total|output|total_output)_tokens$/.test(hintOf(field)?.hint ?? ""),
  );
  if (counts.slice(0, 6).some(isInStep))
    inquiry.settle(threads, conditionRole("concurrency"), "The tokens generated grow in step with it.");
}

/** A request rate that someone typed was offered; one that was measured is never so round. */
function settleOfferedRates(inquiry: Inquiry): void {
  for (const field of inquiry.unsettled()) {
    const isAchieved = /throughput|tput/i.test(field.slot.keys.at(-1) ?? "");
    const isBare = /^(rps|rate|rate rps)$/.test(field.sense.name) && field.isNumeric && !isAchieved;
    if (!isBare) continue;
    const isTyped = field.numbers.every(
      (number) =>
        number > 0 && Number.isInteger(Number((number * 20).toFixed(6))) && Number(number.toPrecision(2)) === number,
    );
    const isFirst = field.sample.every(
      ({ entry }) =>
        entry.leaves.find((leaf) => inquiry.fieldAt(leaf).sense.quantity && !inquiry.fieldAt(leaf).sense.notMeasured)
          ?.slot === field.slot,
    );
    const isClosedLoop = inquiry.withCondition("concurrency").some(({ varies }) => varies);
    if (isTyped && (field.sense.name.startsWith("rate") || (isFirst && !isClosedLoop)))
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
  reviseCounts(inquiry, given);
}
