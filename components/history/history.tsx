"use client";

import type { ReactNode } from "react";
import type { Step } from "@/lib/analysis/history";
import { METRICS } from "@/lib/metrics/metrics";
import { historyChart, lengthsDiffer, presentHistory, stepText } from "@/lib/present/analyses";
import { capitalised, formatQuantity } from "@/lib/text/format";
import { basisLabel, dayLabel, joinLabel, setupLabel, spreadText, statedLengthsLabel } from "@/lib/text/labels";
import type { HistoryData } from "@/lib/views/analyses";
import { ChartCard } from "../charts/chart-card";
import { FigureCell, Missing } from "../ui/figure";
import { Hint } from "../ui/hint";
import { SetupName } from "../ui/setup-name";
import { type Column, Table } from "../ui/table";
import { ChoiceSelect, Pager } from "../view-frame/controls";
import { NoResults } from "../view-frame/filter-bar";
import { ViewHeader } from "../view-frame/view-header";

const RULE =
  "One figure per sitting (runs of one engine version, at most four hours apart), at the workload measured most often. Each is held against the one before it, but an engine's clock never against a client's, and a return to an older version gets no verdict.";
const VERDICT_CLASSES = { better: "font-medium text-good", worse: "font-medium text-bad", level: "text-muted" };

function columnsFor({ metric }: HistoryData, steps: Step[]): Column<Step>[] {
  const { label, unit } = METRICS[metric];
  const clocks = ({ figure }: Step): string =>
    joinLabel(
      basisLabel(figure.basis),
      lengthsDiffer(steps) && statedLengthsLabel(figure),
      ...(figure.also ?? []).map(({ basis, value }) => `${formatQuantity(value, unit)} ${basisLabel(basis)}`),
    );
  return [
    {
      key: "Day",
      className: "min-w-32",
      cell: ({ figure }) => (
        <>
          {dayLabel(figure)}
          <span className="sub wrap-anywhere">{figure.engine_version}</span>
        </>
      ),
    },
    {
      key: label,
      numeric: true,
      cell: ({ figure }) => <FigureCell figure={figure} unit={unit} below={spreadText(figure, unit)} />,
    },
    {
      key: "Change",
      numeric: true,
      cell: (step) => <span className={VERDICT_CLASSES[step.verdict ?? "level"]}>{stepText(step) || "–"}</span>,
    },
    { key: "Timed", className: "min-w-36 text-[13px] text-muted", cell: clocks },
  ];
}

export function History({ data }: { data: HistoryData }): ReactNode {
  const { title, conditions } = presentHistory(data);
  return (
    <>
      <ViewHeader
        title={title}
        subtitle={
          <>
            {capitalised(conditions)} · <Hint text={RULE}>how steps are compared</Hint>
          </>
        }
        controls={<ChoiceSelect label="Metric" choices={data.metrics} always />}
        facets={data.facets}
        exported={{ metric: data.metric, setup: data.rows.map(({ setup }) => setup) }}
      />
      {data.rows.length === 0 && (
        <NoResults
          title="No setup was measured twice."
          needs="a later result of the same model, quant, host, engine and settings"
        />
      )}
      {data.rows.map((row) => (
        <section key={row.setup} className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2">
          <h2 className="col-span-full font-normal">
            <SetupName setup={row} />
          </h2>
          {row.withdrawn && (
            <p>
              <Missing withdrawn />
            </p>
          )}
          {row.failures.length > 0 && (
            <ul aria-label="Failed runs" className="notice warn col-span-full">
              {row.failures.toReversed().map(({ run, day, engine_version, reason }) => (
                <li key={run} className="wrap-anywhere">
                  <a className="link" href={`/runs/${run}`}>
                    {joinLabel(`Failed on ${day}`, engine_version)}
                  </a>
                  {reason && `: ${reason}`}
                </li>
              ))}
            </ul>
          )}
          {row.steps.length > 1 && <ChartCard chart={historyChart(row, data)} />}
          {row.steps.length > 0 && (
            <Table
              label={`History of ${setupLabel(row)}`}
              columns={columnsFor(data, row.steps)}
              rows={row.steps.toReversed()}
            />
          )}
        </section>
      ))}
      <Pager {...data} noun="setups" />
    </>
  );
}
