import { setFlagsFromString } from "node:v8";

const GROWTH_PERCENT = 8;

/** Sets V8's garbage collector for reading large files, which with its defaults takes over twice the memory. */
export function keepHeapSmall(): void {
  // Left alone, the heap grows to four times what is in use.
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
  // What lasts while a file is read teaches V8 to put the short-lived objects of summaries into the old heap too.
  setFlagsFromString("--no-allocation-site-pretenuring");
}
