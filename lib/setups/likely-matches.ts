import { lettersAndDigits } from "../util/collections";

const VARIANT = /-(instruct|it|chat|a\d+(\.\d+)?b|\d{4})(?=-|$)/g;

function squeezed(name: string): string {
  return lettersAndDigits(name.toLowerCase().replace(VARIANT, ""));
}

/** Whether two names could be one thing spelled two ways. Only ever a suggestion. */
export function areLikelyOne(a: string, b: string): boolean {
  const [shorter = "", longer = ""] = [squeezed(a), squeezed(b)].sort((x, y) => x.length - y.length);
  return (
    shorter.length >= 3 &&
    longer.startsWith(shorter) &&
    !/^\d+b?$/.test(longer.slice(shorter.length)) &&
    longer.length - shorter.length <= 5
  );
}
