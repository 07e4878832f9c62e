import type { Run } from "../reading";
import { findHardware } from "./find-hardware";

export type StatedHardware = Pick<Run, "hardware" | "device_count">;

const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function areOtherDevices(a: string, b: string): boolean {
  const [first, second] = [findHardware(a), findHardware(b)];
  if (first?.bandwidth_gbs && second?.bandwidth_gbs) return first !== second;
  // A driver's vague name, such as "AMD Radeon Graphics", may well be the catalogue's device.
  if ((first === null) !== (second === null)) return false;
  // A family's words are all in the names of its members.
  const isWithin = (part: string, whole: string): boolean =>
    part.split(/\s+/).every((word) => squeezed(whole).includes(squeezed(word)));
  return !isWithin(a, b) && !isWithin(b, a);
}

/** Whether two runs say that they ran on different things. What one leaves unsaid is no difference. */
export function isOtherHardware(a: StatedHardware, b: StatedHardware): boolean {
  if (a.device_count !== null && b.device_count !== null && a.device_count !== b.device_count) return true;
  return (
    a.hardware !== null && b.hardware !== null && a.hardware !== b.hardware && areOtherDevices(a.hardware, b.hardware)
  );
}
