import type { JsonBlock, TableBlock } from "../block";
import { inEnglish } from "./translate";

const SPEED =
  /(?<![a-z])(?:(?:tok(?:en)?s?|t|req)[ _]?(?:\/|per|_)[ _]?s(?:ec(?:ond)?)?|tps|rps|qps|ttft|tpot|itl|latency|throughput|tput|prefill|decode|(?:pp|tg) ?\d+|(?:pp|tg)(?=[=:])|avg_ts|eval_duration)(?![a-z])/i;
const PEEK_ROWS = 20;
const PEEK_CHARACTERS = 20_000;

/** A rough test for a speed or a latency of tokens. What a name means is for the readers to say. */
export function mentionsSpeed(text: string): boolean {
  return SPEED.test(text) || SPEED.test(inEnglish(text));
}

/** Whether a block's keys, its header or its first rows name a speed or a latency. */
export function holdsSpeeds(block: JsonBlock | TableBlock): boolean {
  if (block.kind === "json") {
    const values = block.values.slice(0, PEEK_ROWS).map(({ value }) => JSON.stringify(value).slice(0, PEEK_CHARACTERS));
    return values.some((text) => text.match(/[^"]{1,60}":/g)?.some(mentionsSpeed));
  }
  const rows = block.rows.slice(0, PEEK_ROWS).map(({ cells }) => cells);
  return [block.header, ...rows].some((cells) => mentionsSpeed(cells.join("\t")));
}
