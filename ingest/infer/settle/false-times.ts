import type { Leaf } from "../tree/tree";
import { numberOf, roundingOf, type Witness } from "./evidence";
import type { Field, Inquiry } from "./inquiry";
import { CLOCK_READING } from "./time-units";

/** `first_token_time` is a wait in one file, and in the next a reading of the clock that gave `start`. */
export function isNearAClock(inquiry: Inquiry, witnesses: Witness[], reach: number): boolean {
  const isNear = ({ value, leaf: own }: Witness): boolean =>
    own.entry.leaves.some(
      (leaf) =>
        leaf !== own &&
        /\b(start|begin|sent)/.test(inquiry.fieldAt(leaf).sense.name) &&
        value > 100 &&
        value >= numberOf(leaf) &&
        value < reach * numberOf(leaf),
    );
  return witnesses.length > 0 && witnesses.every(isNear);
}

/** Nanoseconds are whole numbers, so a fraction of this size is a date in seconds. One of 1e12 is a date in ms. */
export function isSince1970({ sense: { unit }, numbers }: Field): boolean {
  const isDate = (number: number, scale: number): boolean =>
    number > scale * CLOCK_READING && number < 2.2 * scale * CLOCK_READING;
  if (unit === "ns") return false;
  const positive = numbers.filter((number) => number > 0);
  const isOneDay = positive.length > 1 && Math.max(...positive) - Math.min(...positive) < 86_400;
  return (
    positive.length > 0 &&
    (positive.every((number) => isDate(number, 1000)) ||
      (positive.every((number) => isDate(number, 1)) && (isOneDay || !positive.every(Number.isInteger))))
  );
}

/** A script that does not stream may write a tenth of the latency, or some other round share, as its TTFT. */
export function isShareOfRequest(inquiry: Inquiry, { sense }: Field, witnesses: Witness[]): boolean {
  const isTime = (leaf: Leaf): boolean => {
    const { quantity, subject } = inquiry.fieldAt(leaf).sense;
    return quantity === "time" && /^(null|whole|e2e)$/.test(String(subject));
  };
  const isShare = ({ value, leaf, neighbours }: Witness): boolean =>
    roundingOf(leaf) < 1e-5 &&
    neighbours.filter(isTime).some((other) => {
      const share = value / numberOf(other);
      return Math.abs(share / Number(share.toPrecision(2)) - 1) < 1e-9 && share >= 0.01 && share < 0.99;
    });
  return (witnesses.length > 1 || /\best/.test(sense.name)) && witnesses.length > 0 && witnesses.every(isShare);
}
