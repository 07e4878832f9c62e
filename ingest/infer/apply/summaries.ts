import { extent, median } from "simple-statistics";
import type { Facts } from "../conditions/conditions";
import type { Layout, Scope } from "../conditions/scope";
import { nameOf } from "../names/words";
import { type Entry, spread } from "../tree/tree";
import { SUMMARY_ROW } from "../vocabulary/values";

const PEEK = 24;
const SAME_LENGTH = 1.25;

function commonLength(lengths: (number | undefined)[]): number | undefined {
  const known = lengths.filter((length) => length !== undefined);
  if (known.length === 0 || known.length < lengths.length) return undefined;
  const [least, most] = extent(known);
  return most <= SAME_LENGTH * least ? median(known) : undefined;
}

/** A record that sums up a list of others has their conditions, not those that it would have alone. */
export class Summaries {
  constructor(
    private readonly layout: Layout,
    private readonly scope: Scope,
  ) {}

  /** The facts with what the records below agree on; null if they are of different setups. */
  complete(entry: Entry, facts: Facts): Facts | null {
    if (facts.model && SUMMARY_ROW.test(nameOf(facts.model))) return null;
    if (entry.children.length === 0) return facts;
    const below = this.recordsBelow(entry).map((record) => this.scope.of(record).facts);
    if (below.length === 0) return facts;
    const values = <Key extends keyof Facts>(key: Key): Facts[Key][] => [
      ...new Set(below.map((record) => record[key])),
    ];
    const complete = { ...facts };
    for (const name of ["model", "quant", "engine", "host", "hardware"] as const) {
      if (facts[name] === undefined && values(name).length > 1) return null;
      complete[name] ??= values(name)[0];
    }
    const levels = values("concurrency");
    if (levels.length === 1) complete.concurrency ??= levels[0];
    if (levels.some((level) => (level ?? 1) > 1) || values("rate").some(Boolean)) complete.manyStreams = true;
    complete.input ??= commonLength(below.map(({ input }) => input));
    const output = commonLength(below.map((record) => record.output));
    if (output !== undefined && (facts.output === undefined || facts.outputIsLimit)) complete.output = output;
    return complete;
  }

  private recordsBelow(entry: Entry, most = PEEK): Entry[] {
    const children = spread(
      entry.children.filter((child) => child.kind !== "part" && this.layout.holdsResults(child)),
      most,
    );
    return children.flatMap((child) => {
      const deeper = most > 2 ? this.recordsBelow(child, Math.ceil(most / 4)) : [];
      return deeper.length > 0 ? deeper : [child];
    });
  }
}
