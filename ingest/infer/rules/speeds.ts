import { mean, median } from "simple-statistics";
import { type Field, isCentre, says } from "../fields/field";
import { errorOf, numberOf, type Observation, roundingOf, trendAlong, typical } from "../fields/observation";
import { figureName } from "../fields/statistics";
import { hasLooseNumber } from "../names/parse-name";
import { nameOf } from "../names/words";
import type { KnownFile } from "../resolve/known-file";
import { spread } from "../tree/tree";
import { CONVENTIONS } from "../vocabulary/conventions";
import { LEGENDS } from "../vocabulary/cues";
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
      return field.quantity !== null && !hasLooseNumber(field) && speedsByName(field, records, file);
    },
  },
  {
    name: "tool-names",
    reason: "Its record has the field names of a tool whose meaning of it is known.",
    evidence: "stated",
    looksAt: ["speed"],
    propose: (field, _, file) => {
      const keys = field.sample[0]?.entry.leaves.map((leaf) => file.fieldAt(leaf).key) ?? [];
      return CONVENTIONS.find(
        ({ name, beside }) => name.test(field.key) && beside.every((other) => keys.some((key) => other.test(key))),
      )?.metric;
    },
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
    reason: "It is several times the speed that the file gives for one stream.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      if (!isOfGeneration(field) || field.scope !== null) return null;
      const multiple = typical(
        records.filter(({ users }) => users !== 1),
        (record) => {
          const [share] = file.beside(
            record,
            (other) => isOfGeneration(other) && other.name.includes("perstream") && isCentre(other),
          );
          return (
            record.value /
            (numberOf(share) || (record.isUnderLoad ? record.decode || record.e2e || 1 / record.tpot : NaN))
          );
        },
      );
      const alone = file
        .having("decode_tps")
        .slice(0, 4)
        .flatMap((other) => (isCentre(other) && other !== field ? file.recordsOf(other) : []));
      const ofAlone = typical(underLoad(records), ({ value, setup, users }) => {
        const speed = Math.max(
          ...alone.filter((other) => other.setup === setup && !other.isUnderLoad).map((other) => other.value),
        );
        // More than all streams at full speed would count the prompts too.
        return value <= users * speed ? value / speed : NaN;
      });
      return (
        (multiple >= FACTOR.wellAbove || ofAlone >= FACTOR.wellAbove) &&
        among(field, says(field, "total") ? ["output_tps", "total_tps"] : ["output_tps"])
      );
    },
  },
  {
    name: "share-of-the-sum",
    reason: "It is a fraction of the sum over streams beside it, so it is one stream's.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) =>
      isOfGeneration(field) &&
      says(field, "tokens") &&
      typical(underLoad(records), ({ value, sum }) => sum / value) > FACTOR.noise &&
      among(field, ONE_STREAM),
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
      if (
        !isOfGeneration(field) ||
        says(field, "total") ||
        says(field, "throughput") ||
        field.subject === "e2e" ||
        field.scope === "all"
      )
        return null;
      const isShare = field.scope === "stream" || growthWithLoad(records) < 1;
      const ofOne = says(field, "single") ? [] : records.filter(({ isUnderLoad }) => isShare || !isUnderLoad);
      const excess = typical(
        ofOne,
        ({ value, leaf, countedOutput, latency, e2e, users, sum }) =>
          value / (e2e || countedOutput / latency || (users === 1 ? sum : NaN)) - 1 - roundingOf(leaf),
      );
      const isAlone = ofOne.filter(({ users }) => users === 1);
      const isAbove =
        (excess > (field.stat ? TOLERANCE.summed : TOLERANCE.averaged) && excess < 1) ||
        typical(isAlone, ({ value, sum }) => value / sum) > 1 + TOLERANCE.averaged;
      // No speed over a whole request exceeds its tokens over the wait alone, and a prompt's speed would be far higher.
      const outpaces = ofOne.some(
        ({ value, ttft, input, output }) => value * ttft > 1.1 * output && value * ttft < input / FACTOR.farApart,
      );
      return (isAbove || outpaces) && "decode_tps";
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
    name: "falls-with-context",
    reason: "It falls as the context grows, which a time would not, so it is a speed.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records) => {
      const { last, highest } = trendAlong(records, ({ depth, input }) =>
        depth >= 0 || field.subject === "prefill" ? depth : input,
      );
      const falls =
        field.quantity === null && last < 0.9 && highest < 1 + TOLERANCE.summed && underLoad(records).length === 0;
      return falls && (field.subject === "prefill" ? "prefill_tps" : "decode_tps");
    },
  },
  {
    name: "summary-of-records",
    reason: "It is the mean or median of that speed in the file's other records.",
    evidence: "proven",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      if (!isOfGeneration(field)) return null;
      const sumsUp = (other: Field): boolean => {
        if (other.sample.length <= field.sample.length) return false;
        const error = typical(spread(records, 20), ({ leaf, value }) => {
          const below = leaf.entry.children.flatMap(({ leaves }) => leaves.filter(({ slot }) => slot === other.slot));
          const values = (below.length > 0 ? below : other.sample).map(numberOf).filter((number) => number > 0);
          return values.length > 0 ? errorOf(value, mean(values), median(values)) - roundingOf(leaf) : NaN;
        });
        return (
          error <
          (figureName(other) === figureName(field) ? TOLERANCE.sameFigure : field.stat ? TOLERANCE.exact / 3 : 0)
        );
      };
      return among(field, ONE_STREAM).filter((speed) =>
        file
          .having(speed)
          .slice(0, SAMPLE.fields)
          .some((other) => isCentre(other) && sumsUp(other)),
      );
    },
  },
  {
    name: "usual-speed",
    reason: "Its name could mean several speeds, and the file's numbers do not tell which.",
    evidence: "guessed",
    looksAt: ["speed"],
    propose: (field, records, file) => {
      if (field.quantity === "request_rate" || says(field, "bareRequestRate")) return null;
      if (
        field.quantity === null &&
        file.figures.some((other) => other.subject === field.subject && other.quantity === "rate")
      )
        return null;
      const isSum =
        says(field, "throughput") ||
        (underLoad(records).length > 0 && field.stat === null && !(growthWithLoad(records) < 1));
      // A script with no engine's own timings to copy divides by the time that it measured.
      const isCopied =
        field.basis === "engine" ||
        file.figures.some(
          ({ subject, quantity }) => quantity === "rate" && (subject === "prefill" || subject === "decode"),
        ) ||
        (!records.some(({ latency, sum }) => latency || sum) && file.mentions(SELF_TIMING_ENGINE));
      const usual: Speed[] =
        field.subject === "prefill"
          ? ["prefill_tps"]
          : isSum
            ? [...SUMS, ...ONE_STREAM]
            : [...(isCopied ? ONE_STREAM : ONE_STREAM.toReversed()), "prefill_tps", ...SUMS];
      return among(field, usual);
    },
  },
  {
    name: "summed-prefill",
    reason: "It is the prefill speed of all streams together.",
    evidence: "proven",
    looksAt: ["speed"],
    decides: "target",
    propose: (field, records, file) => {
      if (field.subject !== "prefill" || field.scope === "stream" || file.meaningOf(field) !== "prefill_tps")
        return null;
      const isOfAll =
        typical(underLoad(records), ({ value, users, input, prefill_time, ttft }) =>
          errorOf(value, (users * input) / prefill_time, (users * input) / ttft),
        ) < TOLERANCE.averaged;
      const isOfServer = underLoad(records).length > 0 && (says(field, "throughput") || !says(field, "prefill"));
      return (
        (field.scope === "all" || isOfAll || isOfServer || growthWithLoad(records) >= FACTOR.noise) && "all_streams"
      );
    },
  },
  {
    name: "decode-phase-sum",
    reason: "It is a batch's speed of generation, timed without the prompts.",
    evidence: "proven",
    looksAt: ["speed"],
    decides: "target",
    propose: (field, records, file) => {
      if (field.subject !== "decode" || field.scope !== null || file.meaningOf(field) !== "output_tps") return null;
      const isOverPhase =
        typical(underLoad(records), ({ value, users, output, decode_time }) =>
          errorOf(value, (users * output) / decode_time),
        ) < TOLERANCE.averaged;
      return (isOverPhase || (isBatched(file) && underLoad(records).some(({ prefill }) => prefill))) && "decode_phase";
    },
  },
];
