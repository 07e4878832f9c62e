import { mean, median } from "simple-statistics";
import { type Field, isCentre, says } from "../fields/field";
import { errorOf, numberOf, type Observation, roundingOf, trendAlong, typical } from "../fields/observation";
import { figureName } from "../fields/statistics";
import { hasLooseNumber } from "../names/parse-name";
import { nameOf } from "../names/words";
import type { KnownFile } from "../resolve/known-file";
import { spread } from "../tree/tree";
import { LEGENDS } from "../vocabulary/cues";
import { CONVENTIONS } from "../vocabulary/figures";
import { FACTOR, SAMPLE, TOLERANCE, USUAL_REPLIES } from "../vocabulary/thresholds";
import { EMBEDDING_MODEL, SELF_TIMING_ENGINE } from "../vocabulary/values";
import type { Rule } from "./rule";
import { fittingSpeeds, isOfGeneration, ONE_STREAM, possibleSpeeds, type Speed, SUMS } from "./speed-formulas";

/** Those of the speeds that the field's name allows. */
function among(field: Field, speeds: readonly Speed[]): Speed[] {
  return speeds.filter((speed) => possibleSpeeds(field).includes(speed));
}

function underLoad(records: Observation[]): Observation[] {
  return records.filter(({ isUnderLoad }) => isUnderLoad);
}

function growthWithLoad(records: Observation[]): number {
  return trendAlong(records, ({ users, offeredRate }) => users || offeredRate).highest;
}

function isBatched(file: KnownFile): boolean {
  return file.having("concurrency").some((load) => says(load, "batch"));
}

/** Only a name can say that a sum counts the prompts. It counts tokens if no server could answer so many requests. */
function openSpeeds(field: Field, records: Observation[], file: KnownFile): Speed[] {
  const inFlight = typical(records, ({ value, latency, ttft, users }) => (value * (latency || ttft)) / users);
  const isOfTokens =
    inFlight > FACTOR.farApart ||
    file.prose.some((text) => /\btps\b/.test(nameOf(text))) ||
    records.some(({ rps }) => rps);
  return possibleSpeeds(field).filter((speed) =>
    speed === "total_tps" ? says(field, "total") : speed !== "request_rps" || !isOfTokens,
  );
}

function speedsByName(field: Field, records: Observation[], file: KnownFile): Speed[] {
  const { subject, scope } = field;
  const mayBeSum = scope === null && underLoad(records).length > 0;
  if (subject === "prefill") return ["prefill_tps"];
  // A suite's tokens over its time spent decoding are an aggregate too, but of one stream.
  const isPooled = subject === "decode" && typical(records, ({ value, decode }) => value / decode) < FACTOR.noise;
  if (scope === "all" && isPooled && underLoad(records).length === 0) return ["decode_tps", "output_tps"];
  if (scope === "all") return says(field, "total") ? among(field, ["output_tps", "total_tps"]) : ["output_tps"];
  if (subject === "decode" || subject === "e2e") {
    // A server's clients time their own streams, but a script that runs a batch usually reports the whole batch.
    const isOfAll = isBatched(file) || says(field, "throughput") || says(field, "total") || says(field, "overall");
    return mayBeSum && isOfAll ? ["output_tps", `${subject}_tps`] : [`${subject}_tps`];
  }
  if (subject === "output" && scope === null) {
    const isOfLoadTest =
      records.some(({ rps }) => rps) ||
      (mayBeSum && field.stat === null && !field.isList && !(growthWithLoad(records) < 1));
    if (isOfLoadTest || (says(field, "throughput") && (mayBeSum || field.stat === null))) return ["output_tps"];
  }
  return subject === "whole" && !mayBeSum && says(field, "overall") && !says(field, "throughput")
    ? ["e2e_tps"]
    : openSpeeds(field, records, file);
}

function speedByTool(field: Field, file: KnownFile): Speed | undefined {
  const keys = field.sample[0]?.entry.leaves.map((leaf) => file.fieldAt(leaf).key) ?? [];
  return CONVENTIONS.find(
    ([, name, ...beside]) => name.test(field.key) && beside.every((other) => keys.some((key) => other.test(key))),
  )?.[0];
}

/** The sentences that mention the field and say nothing of another speed. */
function legendsOf(field: Field, file: KnownFile): string[] {
  const speeds = new Set(file.figures.filter(isOfGeneration).map(figureName));
  const mentions = (sentence: string): boolean =>
    ` ${nameOf(sentence)} `.includes(` ${field.key} `) || (speeds.size === 1 && nameOf(sentence).includes("tps"));
  return file.prose.filter(mentions);
}

/** Which of the five things that "tokens per second" can mean. */
export const SPEED_RULES: Rule[] = [
  {
    name: "named-speed",
    reason: "Its name says which speed it is.",
    evidence: "stated",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      if (field.quantity === "request_rate") return !says(field, "bareRequestRate") && "request_rps";
      const isEmbedding = records.length > 0 && records.every(({ setup }) => EMBEDDING_MODEL.test(setup));
      if (field.subject === "embed" || (isEmbedding && field.subject === "prefill")) return "embed_tps";
      const isNamed = field.quantity !== null && !hasLooseNumber(field) && !speedByTool(field, file);
      return isNamed && speedsByName(field, records, file);
    },
  },
  {
    name: "tool-names",
    reason: "Its record has the field names of a tool whose meaning of it is known.",
    evidence: "stated",
    looksAt: ["speed"],
    propose: (field, _, file) => speedByTool(field, file),
  },
  {
    name: "legend",
    reason: "The file explains the field in words.",
    evidence: "stated",
    looksAt: ["speed"],
    propose: (field, _, file) => {
      if (!isOfGeneration(field) || field.subject === "decode" || field.subject === "e2e") return null;
      const legends = legendsOf(field, file);
      const explained = among(field, Object.keys(LEGENDS) as Speed[]).filter((speed) =>
        legends.some((text) => LEGENDS[speed as keyof typeof LEGENDS].test(text)),
      );
      return explained.length === 1 && explained;
    },
  },
  {
    name: "beside-prefill",
    reason: "The only speed beside a prefill speed is that of the other phase.",
    evidence: "stated",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      const isOpen =
        (field.subject === null || field.subject === "output") && field.scope !== "all" && !says(field, "throughput");
      const isOnly = (record: Observation): boolean =>
        file.beside(record, (other) => isOfGeneration(other) && figureName(other) !== figureName(field)).length === 0;
      const isOfOne = field.scope === "stream" || underLoad(records).length === 0;
      return (
        isOpen &&
        isOfOne &&
        says(field, "tokens") &&
        records.some((record) => record.prefill > 0 && isOnly(record)) &&
        "decode_tps"
      );
    },
  },
  {
    name: "tokens-over-time",
    reason: "It equals the record's tokens over the time that this speed is defined by.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: fittingSpeeds,
  },
  {
    name: "whole-tokens",
    reason: "No tokens are counted, but only over this speed's time does it give whole or round numbers of them.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) => {
      if (field.scope !== "stream" && underLoad(records).length > 0) return null;
      const uncounted = records.filter(({ countedOutput }) => !countedOutput);
      const fits = (speed: Speed): boolean => {
        const tokensOf = ({ value, latency, ttft }: Observation): number =>
          value * (speed === "e2e_tps" ? latency : latency - ttft);
        const isWhole = (record: Observation): boolean =>
          errorOf(tokensOf(record), Math.round(tokensOf(record))) < 1e-7 && roundingOf(record.leaf) < 1e-7;
        const isUsual = (tokens: number): boolean =>
          uncounted.filter((record) => errorOf(tokensOf(record), tokens, tokens - 1) < TOLERANCE.exact).length >
          Math.max(1, uncounted.length / 3);
        return USUAL_REPLIES.some(isUsual) || (uncounted.length > 0 && uncounted.every(isWhole));
      };
      return isOfGeneration(field) && field.subject !== "decode" && among(field, ONE_STREAM).filter(fits);
    },
  },
  {
    name: "grows-with-load",
    reason: "It grows with the number of streams or requests, which one stream's speed does not.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) => {
      if (!isOfGeneration(field) || field.scope === "stream") return null;
      const hasLoad = records.some(({ users, offeredRate }) => users || offeredRate);
      const grows = hasLoad
        ? growthWithLoad(records) >= FACTOR.noise
        : trendAlong(records, ({ requests }) => requests).last >= FACTOR.wellAbove;
      return grows && among(field, SUMS);
    },
  },
  {
    name: "multiple-of-one-stream",
    reason: "It is several times the speed that the record gives for one stream.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      const isShare = (other: Field): boolean =>
        isOfGeneration(other) && other.name.includes("perstream") && isCentre(other);
      const shareIn = (record: Observation): number =>
        numberOf(file.beside(record, isShare)[0]) ||
        (record.isUnderLoad ? record.decode || record.e2e || 1 / record.tpot : NaN);
      const multiple = typical(
        records.filter(({ users }) => users !== 1),
        (record) => record.value / shareIn(record),
      );
      return (
        isOfGeneration(field) &&
        !field.scope &&
        multiple >= FACTOR.wellAbove &&
        among(field, ["output_tps", "total_tps"])
      );
    },
  },
  {
    name: "above-the-output",
    reason: "It is a total above the output throughput beside it, so it counts the prompts too.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) =>
      says(field, "total") &&
      typical(records, ({ value, sum }) => value / sum) > 1 + TOLERANCE.averaged &&
      among(field, ["total_tps"]),
  },
  {
    name: "leaves-out-the-wait",
    reason: "It is faster than a whole request was, so it leaves out the wait for the first token.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) => {
      const isOther =
        says(field, "total") || says(field, "throughput") || says(field, "single") || field.subject === "e2e";
      if (!isOfGeneration(field) || isOther || field.scope === "all") return null;
      const isShare = field.scope === "stream" || growthWithLoad(records) < 1;
      const ofOne = records.filter(({ isUnderLoad }) => isShare || !isUnderLoad);
      const excessOver = (record: Observation, whole: number): number =>
        record.value / whole - 1 - roundingOf(record.leaf);
      const excess = typical(ofOne, (record) =>
        excessOver(record, record.e2e || record.countedOutput / record.latency),
      );
      const overSum = typical(
        ofOne.filter(({ users }) => users === 1),
        (record) => excessOver(record, record.sum),
      );
      const isAbove =
        (excess > TOLERANCE[field.stat ? "summed" : "averaged"] && excess < 1) || overSum > TOLERANCE.averaged;
      // No speed over a whole request exceeds its tokens over the wait alone, and a prompt's speed would be far higher.
      const outpaces = ({ value, ttft, input, output }: Observation): boolean =>
        value * ttft > 1.1 * output && value * ttft < input / FACTOR.farApart;
      return (isAbove || ofOne.some(outpaces)) && "decode_tps";
    },
  },
  {
    name: "slowed-by-the-wait",
    reason:
      "It is somewhat below the decode speed, or equals a wall-clock sum when alone, so it covers the whole request.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) => {
      if (!isOfGeneration(field) || field.subject === "decode" || (says(field, "throughput") && !field.stat))
        return null;
      const ofDecode = typical(records, ({ value, decode, tpot }) => value / (decode || 1 / tpot));
      const isSumAlone =
        records.some(({ value, users, sum }) => users === 1 && errorOf(value, sum) < TOLERANCE.exact) &&
        typical(underLoad(records), ({ value, users, sum }) => (value * users) / sum) > 1 + TOLERANCE.averaged;
      const isShare = field.scope === "stream" || field.stat !== null || underLoad(records).length === 0;
      return (
        isShare && (isSumAlone || (ofDecode > 0.5 && ofDecode < 1 - TOLERANCE.averaged)) && among(field, ["e2e_tps"])
      );
    },
  },
  {
    name: "summary-of-records",
    reason: "It is the mean or median of that speed in the file's other records.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      const errorFrom = (other: Field, { leaf, value }: Observation): number => {
        const below = leaf.entry.children.flatMap(({ leaves }) => leaves.filter(({ slot }) => slot === other.slot));
        const values = (below.length > 0 ? below : other.sample).map(numberOf).filter((number) => number > 0);
        return values.length > 0 ? errorOf(value, mean(values), median(values)) - roundingOf(leaf) : NaN;
      };
      const sumsUp = (other: Field): boolean => {
        const slack =
          figureName(other) === figureName(field) ? TOLERANCE.sameFigure : field.stat ? TOLERANCE.exact / 3 : 0;
        const isLonger = isCentre(other) && other.sample.length > field.sample.length;
        return isLonger && typical(spread(records, 20), (record) => errorFrom(other, record)) < slack;
      };
      const speeds = isOfGeneration(field) ? among(field, ONE_STREAM) : [];
      return speeds.filter((speed) => file.having(speed).slice(0, SAMPLE.fields).some(sumsUp));
    },
  },
  {
    name: "usual-speed",
    reason: "Its name could mean several speeds, and the file's numbers do not tell which.",
    evidence: "guessed",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      const hasRate = (...subjects: unknown[]): boolean =>
        file.figures.some(({ subject, quantity }) => quantity === "rate" && subjects.includes(subject));
      if (says(field, "bareRequestRate") || (field.quantity === null && hasRate(field.subject))) return null;
      const fallsWithLoad = growthWithLoad(records) < 1 || records.some(({ value, sum }) => value < sum);
      const isSum = says(field, "throughput") || (underLoad(records).length > 0 && !field.stat && !fallsWithLoad);
      // A script with no engine's own timings to copy divides by the time that it measured.
      const isTimed = records.some(({ latency, sum }) => latency || sum) || !file.mentions(SELF_TIMING_ENGINE);
      const ofOne =
        isTimed && field.basis !== "engine" && !hasRate("prefill", "decode") ? ONE_STREAM.toReversed() : ONE_STREAM;
      return among(
        field,
        field.subject === "prefill"
          ? ["prefill_tps"]
          : isSum
            ? [...SUMS, ...ofOne]
            : [...ofOne, "prefill_tps", ...SUMS],
      );
    },
  },
  {
    name: "summed-phase",
    reason: "It is the speed of one phase, for all streams together.",
    evidence: "proven",
    looksAt: ["speed"],
    decides: "target",
    propose: (field, records, file) => {
      const loaded = underLoad(records);
      const isOfAll = (tokens: "input" | "output", ...times: ("prefill_time" | "decode_time" | "ttft")[]): boolean =>
        typical(loaded, (record) =>
          errorOf(record.value / record.users, ...times.map((time) => record[tokens] / record[time])),
        ) < TOLERANCE.averaged;
      if (field.subject === "decode" && !field.scope && file.meaningOf(field) === "output_tps")
        return (
          (isOfAll("output", "decode_time") || (isBatched(file) && loaded.some(({ prefill }) => prefill))) &&
          "decode_phase"
        );
      if (field.scope === "stream" || file.meaningOf(field) !== "prefill_tps") return null;
      const isNamedSum =
        field.scope === "all" || (loaded.length > 0 && (says(field, "throughput") || !says(field, "prefill")));
      return (
        (isNamedSum || isOfAll("input", "prefill_time", "ttft") || growthWithLoad(records) >= FACTOR.noise) &&
        "all_streams"
      );
    },
  },
];
