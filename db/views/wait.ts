import { waitTime } from "@/lib/analysis/wait";
import { type AskedLengths, defaultBoard } from "@/lib/boards/board";
import type { WaitData, WaitQuery } from "@/lib/views/analyses";
import { classOf } from "@/lib/workload/workload";
import type { Db } from "../connection";
import { rankOrder, setupsWithFigure } from "../memory/boards";
import type { IndexedSetup } from "../memory/indexed-setup";
import { keptList } from "../memory/kept";
import { select } from "../memory/selection";
import { boardsOf } from "../read/boards";
import { type Entry, figureOf, rankedEntries } from "../read/entries";
import { pageOf } from "./page-of";

interface SetupWait {
  setup: IndexedSetup;
  wait: NonNullable<ReturnType<typeof waitTime>>;
  decode: Entry;
  ttft: Entry | undefined;
  prefill: Entry | undefined;
}

function waitsOf(db: Db, setups: IndexedSetup[], { prompt, answer, upload }: WaitQuery): SetupWait[] {
  // A class can hold several of a setup's workloads. The one at the length in question is taken where there is one.
  const inClass = (metric: string, lengths: AskedLengths): Map<IndexedSetup, Entry> => {
    const board = { ...defaultBoard(metric), context: String(classOf(prompt)) };
    return new Map([board, { ...board, lengths }].flatMap((one) => [...rankedEntries(db, one, setups, upload)]));
  };
  const decodes = inClass("decode_tps", { output: answer });
  const [ttfts, prefills] = [inClass("ttft_s", { input: prompt }), inClass("prefill_tps", { input: prompt })];
  return [...decodes].flatMap(([setup, decode]) => {
    const [measured, prefill] = [ttfts.get(setup), prefills.get(setup)];
    // A TTFT at depth may have timed only the tokens after a cached context.
    const ttft = measured && !figureOf(db, measured, "ttft_s").depth_tokens ? measured : undefined;
    const wait = waitTime(
      { ttft_s: ttft?.value ?? null, prefill_tps: prefill?.value ?? null, decode_tps: decode.value },
      prompt,
      answer,
    );
    return wait ? [{ setup, wait, ttft, decode, prefill: ttft ? undefined : prefill }] : [];
  });
}

export function loadWait(db: Db, query: WaitQuery): WaitData {
  const { prompt, answer } = query;
  const selection = select(db, query);
  const byRank = rankOrder("decode_tps");
  const waits = keptList(db, JSON.stringify(["wait", prompt, answer, selection.uploads]), {
    itemsOf: (setups) => waitsOf(db, setups, query),
    compare: (a, b) => a.wait.total_s - b.wait.total_s || byRank(a.decode, b.decode),
  });
  const generating = setupsWithFigure(db, "decode_tps").keys;
  const { items, paging } = pageOf(db, waits, query, selection, generating);
  return {
    ...paging,
    prompt,
    answer,
    classes: boardsOf(db, "decode_tps")
      .flatMap(({ level, target, context }) =>
        level === "1" && target === "" && Number(context) > 0 ? [Number(context)] : [],
      )
      .sort((a, b) => a - b),
    unmeasured: selection.among(generating).length - paging.total,
    rows: items.map(({ setup, wait, ttft, prefill, decode }) => ({
      ...setup.setup,
      ...wait,
      ttft: ttft ? figureOf(db, ttft, "ttft_s") : null,
      prefill: prefill ? figureOf(db, prefill, "prefill_tps") : null,
      decode: figureOf(db, decode, "decode_tps"),
    })),
  };
}
