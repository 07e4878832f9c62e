import type { Figure } from "@/lib/boards/figure";
import type { Entry } from "../read/entries";
import type { IndexedSetup } from "./indexed-setup";
import type { Items } from "./kept";

/** The day is negative for an entry that does not rank, and 0 where there is none. */
const [VALUE, FIGURE, SIGNED_DAY, WIDTH] = [0, 1, 2, 3];

/** It finds its setup only when asked, since sorting seldom needs it. */
class UnpackedEntry implements Entry {
  readonly day: number;
  readonly ranked: boolean;

  constructor(
    private readonly setups: Map<number, IndexedSetup>,
    private readonly key: number,
    readonly value: number,
    signedDay: number,
    readonly figure: number | Figure,
  ) {
    this.day = Math.abs(signedDay);
    this.ranked = signedDay > 0;
  }

  get setup(): IndexedSetup {
    return this.setups.get(this.key) as IndexedSetup;
  }
}

/** Entries as three numbers each, so that a hundred boards fit in memory and give the garbage collector no work. */
export class PackedEntries implements Items<Entry> {
  private numbers = new Float64Array();
  private readonly workedOut = new Map<number, Figure>();

  constructor(private readonly setups: Map<number, IndexedSetup>) {}

  has(key: number): boolean {
    return Boolean(this.numbers[key * WIDTH + SIGNED_DAY]);
  }

  get(key: number): Entry {
    const [{ numbers }, at] = [this, key * WIDTH];
    const figure = numbers[at + FIGURE] || (this.workedOut.get(key) as Figure);
    return new UnpackedEntry(this.setups, key, numbers[at + VALUE] ?? 0, numbers[at + SIGNED_DAY] ?? 0, figure);
  }

  set(key: number, { value, day, ranked, figure }: Entry): void {
    const at = key * WIDTH;
    if (at >= this.numbers.length) {
      const grown = new Float64Array(Math.ceil(Math.max(key + 1, this.setups.size) * 1.1) * WIDTH);
      grown.set(this.numbers);
      this.numbers = grown;
    }
    if (typeof figure !== "number") this.workedOut.set(key, figure);
    this.numbers[at + VALUE] = value;
    this.numbers[at + FIGURE] = typeof figure === "number" ? figure : 0;
    this.numbers[at + SIGNED_DAY] = ranked ? day : -day;
  }

  delete(key: number): boolean {
    if (!this.has(key)) return false;
    this.numbers[key * WIDTH + SIGNED_DAY] = 0;
    this.workedOut.delete(key);
    return true;
  }
}
