import { waitTime } from "@/lib/analysis/wait";
import { type AskedLengths, defaultBoard } from "@/lib/boards/board";
import type { WaitData, WaitQuery } from "@/lib/views/analyses";
import { classOf } from "@/lib/workload/workload";
import type { Db } from "../connection";
import { boardsOf, type Entry, entriesOn, figureOf, homesOf } from "../index/boards";
import { select } from "../index/selection";
import type { IndexedSetup } from "../index/setups";
import { pageOf } from "./page-of";

export function loadWait(db: Db, query: WaitQuery): WaitData {
  const { prompt, answer } = query;
  const selection = select(db, query);
  // A class can hold several of a setup's workloads. The one at the length in question is taken where there is one.
  const inClass = (metric: string, lengths: AskedLengths): Map<IndexedSetup, Entry> => {
    const board = { ...defaultBoard(metric), context: String(classOf(prompt)) };
    const entries = [board, { ...board, lengths }].flatMap((one) => entriesOn(db, one, selection));
    return new Map(entries.filter(({ ranked }) => ranked).map((entry) => [entry.setup, entry]));
  };
  const decodes = inClass("decode_tps", { output: answer });
  const [ttfts, prefills] = [inClass("ttft_s", { input: prompt }), inClass("prefill_tps", { input: prompt })];
  const waits = [...decodes].flatMap(([setup, decode]) => {
    const [measured, prefillEntry] = [ttfts.get(setup), prefills.get(setup)];
    const first = measured && figureOf(db, measured, "ttft_s");
    // A TTFT at depth may have timed only the tokens after a cached context.
    const ttft = first && !first.depth_tokens ? first : null;
    const wait = waitTime(
      { ttft_s: ttft?.value ?? null, prefill_tps: prefillEntry?.value ?? null, decode_tps: decode.value },
      prompt,
      answer,
    );
    return wait ? [{ setup, wait, ttft, decode, prefill: ttft ? undefined : prefillEntry }] : [];
  });
  const generating = homesOf(db, "decode_tps").map(({ setup }) => setup);
  const { items, paging } = pageOf(
    db,
    waits.sort((a, b) => a.wait.total_s - b.wait.total_s),
    query,
    selection,
    generating,
  );
  return {
    ...paging,
    prompt,
    answer,
    classes: boardsOf(db, "decode_tps")
      .flatMap(({ level, target, context }) =>
        level === "1" && target === "" && Number(context) > 0 ? [Number(context)] : [],
      )
      .sort((a, b) => a - b),
    unmeasured: generating.filter(selection.matches).length - waits.length,
    rows: items.map(({ setup, wait, ttft, prefill, decode }) => ({
      ...setup.setup,
      ...wait,
      ttft,
      prefill: prefill ? figureOf(db, prefill, "prefill_tps") : null,
      decode: figureOf(db, decode, "decode_tps"),
    })),
  };
}
