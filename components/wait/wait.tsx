"use client";

import type { ReactNode } from "react";
import { presentWait } from "@/lib/present/analyses";
import { formatQuantity, formatTokens, plural } from "@/lib/text/format";
import type { WaitData } from "@/lib/views/analyses";
import { FigureCell, InlineBar, Missing } from "../ui/figure";
import { Hint } from "../ui/hint";
import { SETUP_COLUMN } from "../ui/setup-name";
import { Table } from "../ui/table";
import { NumberControl, Pager, ViewLink } from "../view-frame/controls";
import { NoResults } from "../view-frame/filter-bar";
import { ViewHeader } from "../view-frame/view-header";

const FORMULA =
  "Time to first token + (answer tokens − 1) ÷ decode speed, both as measured in the prompt's class (the nearest power of two). Where no TTFT was measured, prompt tokens ÷ prefill speed stands in.";

export function Wait({ data }: { data: WaitData }): ReactNode {
  const { rows, classes, unmeasured } = data;
  const { title, conditions } = presentWait(data);
  const scale = Math.max(...rows.map(({ total_s }) => total_s ?? 0));
  const seconds = (value: number | null): string => formatQuantity(value ?? 0, "s");
  return (
    <>
      <ViewHeader
        title={title}
        subtitle={
          <>
            {conditions} · <Hint text={FORMULA}>formula</Hint>
          </>
        }
        controls={
          <>
            <NumberControl label="Prompt (tokens)" name="prompt" whole value={data.prompt} suggestions={classes} />
            <NumberControl label="Answer (tokens)" name="answer" whole value={data.answer} />
          </>
        }
        facets={data.facets}
      />
      {rows.length === 0 ? (
        <NoResults
          title="No setup was measured with a prompt of about this length."
          needs="results with decode speed and TTFT or prefill speed at this length"
        />
      ) : (
        <Table
          label="Wait times"
          rows={rows}
          columns={[
            SETUP_COLUMN,
            {
              key: "Whole answer",
              numeric: true,
              cell: ({ total_s, withdrawn }) =>
                total_s === null ? (
                  <Missing withdrawn={withdrawn} />
                ) : (
                  <span className="figure">{seconds(total_s)}</span>
                ),
            },
            {
              key: "bar",
              head: <span className="sr-only">As a bar</span>,
              className: "w-[26%] max-md:hidden",
              cell: ({ total_s }) => total_s !== null && <InlineBar value={total_s} scale={scale} />,
            },
            {
              key: "First token",
              folds: true,
              numeric: true,
              cell: (row) =>
                row.prefill ? (
                  <FigureCell figure={row.prefill} unit="tok/s" below={`prefill, so ${seconds(row.first_token_s)}`} />
                ) : (
                  <FigureCell figure={row.ttft} unit="s" below={`at ${formatTokens(row.ttft?.context ?? 0)} tokens`} />
                ),
            },
            {
              key: "Decode speed",
              folds: true,
              numeric: true,
              cell: (row) => <FigureCell figure={row.decode} unit="tok/s" below={`so ${seconds(row.generation_s)}`} />,
            },
          ]}
        />
      )}
      <Pager {...data} noun="setups" />
      <div className="flex flex-wrap gap-x-3 text-muted">
        {unmeasured > 0 && `Not shown: ${plural(unmeasured, "setup")} without both figures at this length. `}
        {classes.length > 0 && "Lengths with results:"}
        {classes.map((tokens) => (
          <ViewLink key={tokens} changes={{ prompt: String(tokens) }}>
            {formatTokens(tokens)}
          </ViewLink>
        ))}
      </div>
    </>
  );
}
