import type { ReactNode } from "react";
import type { Sketch } from "@/lib/api/uploads";
import { METRICS } from "@/lib/metrics/metrics";
import { curveCharts, seriesStyles } from "@/lib/present/curve-charts";
import { figureBar } from "@/lib/present/presentation";
import { joinLabel, workloadLabel } from "@/lib/text/labels";
import { ChartCard, ChartGrid } from "../charts/chart-card";
import { Legend } from "../charts/marker";

const MAX_BARS = 8;

export function SketchChart({ metric, rows, series }: Sketch): ReactNode {
  if (series.length > 0)
    return (
      <>
        <Legend styles={seriesStyles(series)} />
        <ChartGrid charts={curveCharts(series, false).slice(0, 3)} />
      </>
    );
  const { label, unit } = METRICS[metric];
  const bars = rows.slice(0, MAX_BARS).map((row) => {
    const bar = figureBar(row, row.figure, unit);
    return { ...bar, detail: joinLabel(row.figure && workloadLabel(row.figure), bar.detail) };
  });
  return (
    <ChartCard
      chart={{
        kind: "bars",
        title: label,
        note: rows.length > bars.length ? `The first ${bars.length} setups` : undefined,
        bars,
      }}
    />
  );
}
