import { UNLIKE_LABELS } from "../analysis/change";
import type { Step } from "../analysis/history";
import type { Bar, BarChart, LineChart } from "../charts/chart";
import { METRICS } from "../metrics/metrics";
import { formatChange, formatCount, formatNumber, formatPercent, formatQuantity } from "../text/format";
import {
  caveatsOf,
  figureText,
  joinLabel,
  lengthsLabel,
  setupLabel,
  statedLengthsLabel,
  targetLabel,
  workloadClassLabel,
  workloadLabel,
} from "../text/labels";
import { groupBy, unique } from "../util/collections";
import type { CostData, EfficiencyData, HistoryData, WaitData } from "../views/analyses";
import type { Row } from "../views/filters";
import { lengthsOf } from "../workload/lengths";
import { classOf, contextLabel } from "../workload/workload";
import { figureBar, orMissing, type Presentation, WITHDRAWN } from "./presentation";

const MAX_BARS = 25;

function plainBar(row: Row, value: number | null, write: (value: number) => string): Bar {
  return { ...figureBar(row, null, ""), value, text: orMissing(row, value !== null && write(value)) };
}

function barCharts(title: string, bars: Bar[]): BarChart[] {
  return bars.length > 0 ? [{ kind: "bars", title, bars: bars.slice(0, MAX_BARS) }] : [];
}

const seconds = (value: number | null): string => (value === null ? "" : formatQuantity(value, "s"));

export function presentWait({ rows, prompt, answer }: WaitData): Presentation {
  const title = "Time to the whole answer";
  return {
    title,
    conditions: `${formatCount(prompt)}-token prompt, ${formatCount(answer)}-token answer, one user; calculated from figures measured at ${contextLabel(classOf(prompt))}`,
    table: {
      columns: ["Setup", "Whole answer", "First token", "Generation"],
      numeric: [1, 2, 3],
      rows: rows.map((row) => [
        setupLabel(row),
        orMissing(row, seconds(row.total_s)),
        seconds(row.first_token_s),
        seconds(row.generation_s),
      ]),
    },
    charts: barCharts(
      title,
      rows.map((row) => plainBar(row, row.total_s, seconds)),
    ),
  };
}

export function presentEfficiency({ rows }: EfficiencyData): Presentation {
  const title = "Share of the bandwidth limit";
  const bars = rows
    .filter((row) => row.share !== null || row.withdrawn)
    .map((row) => ({
      ...figureBar(row, row.figure, ""),
      low: undefined,
      high: undefined,
      value: row.share,
      text: orMissing(row, row.share !== null && formatPercent(row.share)),
    }));
  return {
    title,
    conditions: "bytes read per token × one user's decode speed ÷ memory bandwidth; context up to 4k",
    table: {
      columns: ["Setup", "Share", "Decode speed", "Read per token", "Note"],
      numeric: [1, 2, 3],
      rows: rows.map((row) => [
        setupLabel(row),
        orMissing(row, row.share !== null && formatPercent(row.share)),
        row.figure ? figureText(row.figure, "tok/s") : "",
        row.gb_per_token ? formatQuantity(row.gb_per_token, "GB") : "",
        row.message ?? "",
      ]),
    },
    charts: barCharts(title, bars),
  };
}

export function sensorTitle(sensor: string | null, withdrawn = false): string {
  return `Tokens per joule, ${sensor ? targetLabel(sensor) : withdrawn ? WITHDRAWN : "sensor unstated"}`;
}

export function moneyText(amount: number, currency: string | undefined): string {
  return `${formatNumber(amount)} ${currency ?? ""}`.trim();
}

export function presentCost({ energy, rows }: CostData): Presentation {
  const perJoule = (value: number): string => formatQuantity(value, "tok/J");
  const costCharts = [...groupBy(rows, ({ price }) => price?.currency)].flatMap(([currency, own]) =>
    barCharts(
      "Cost per million generated tokens",
      own.map((row) => plainBar(row, row.per_million_tokens, (value) => moneyText(value, currency))),
    ),
  );
  const energyCharts = [...groupBy(energy, ({ sensor }) => sensor)].flatMap(([sensor, own]) =>
    barCharts(
      sensorTitle(sensor, own[0]?.withdrawn),
      own.map((row) => plainBar(row, row.tokens_per_joule, perJoule)),
    ),
  );
  return {
    title: "Energy and cost",
    conditions: "generated tokens only; sensors do not compare; prices as entered for each host",
    table: {
      columns: ["Setup", "Measure", "Figure", "From"],
      numeric: [2],
      rows: [
        ...rows.map((row) => [
          setupLabel(row),
          joinLabel("Cost per million tokens", row.lacks_electricity && "without electricity"),
          orMissing(row, row.per_million_tokens !== null && moneyText(row.per_million_tokens, row.price?.currency)),
          row.figure
            ? joinLabel(figureText(row.figure, "tok/s"), workloadLabel(row.figure), caveatsOf(row.figure))
            : "",
        ]),
        ...energy.map((row) => [
          setupLabel(row),
          sensorTitle(row.sensor, row.withdrawn),
          orMissing(row, row.tokens_per_joule !== null && perJoule(row.tokens_per_joule)),
          row.figure?.note ?? "",
        ]),
      ],
    },
    charts: [...costCharts, ...energyCharts],
  };
}

export function stepText({ ratio, verdict, unlike }: Step): string {
  if (ratio === null) return "";
  if (verdict === "level") return "no change";
  return `${ratio >= 2 ? `${formatNumber(ratio)}×` : formatChange(ratio)}, ${unlike ? UNLIKE_LABELS[unlike] : verdict}`;
}

export function lengthsDiffer(steps: Step[]): boolean {
  return unique(steps.map(({ figure }) => lengthsLabel(lengthsOf(figure)))).length > 1;
}

function workloadOfSteps(steps: Step[]): string | undefined {
  const first = steps[0]?.figure;
  return first && (lengthsDiffer(steps) ? workloadClassLabel(first) : workloadLabel(first));
}

export function historyChart(row: HistoryData["rows"][number], { metric }: HistoryData): LineChart {
  const { label, unit } = METRICS[metric];
  const points = row.steps.map((step, x) => {
    const { value, low, high, run, day, engine_version, rankable } = step.figure;
    const text = joinLabel(`${figureText(step.figure, unit)} on ${day}`, engine_version, stepText(step));
    return {
      x,
      y: value,
      low,
      high,
      run,
      text,
      hollow: !rankable,
      tag: step.verdict && step.verdict !== "level" ? stepText(step) : undefined,
    };
  });
  return {
    kind: "lines",
    title: `${label} over time`,
    note: joinLabel(
      row.target && targetLabel(row.target),
      METRICS[metric].workload !== "any" && workloadOfSteps(row.steps),
    ),
    x: { label: "Day", scale: "steps", names: row.steps.map(({ figure }) => figure.day) },
    y: { label, unit, scale: "linear" },
    lines: [{ key: row.setup, label: setupLabel(row), colour: row.colour, marker: row.colour, points }],
  };
}

export function presentHistory(data: HistoryData): Presentation {
  const { label, unit } = METRICS[data.metric];
  const rows = data.rows.flatMap((row) =>
    row.withdrawn
      ? [[setupLabel(row), "", "", WITHDRAWN, ""]]
      : [
          ...row.steps.map((step) => [
            setupLabel(row),
            step.figure.day,
            step.figure.engine_version ?? "–",
            joinLabel(
              figureText(step.figure, unit),
              lengthsDiffer(row.steps) && statedLengthsLabel(step.figure),
              caveatsOf(step.figure),
            ),
            stepText(step),
          ]),
          ...row.failures.map(({ day, engine_version, reason }) => [
            setupLabel(row),
            day,
            engine_version ?? "–",
            "failed",
            reason ?? "",
          ]),
        ].sort(([, a = ""], [, b = ""]) => a.localeCompare(b)),
  );
  return {
    title: `${label} over time`,
    conditions: "a change counts where it exceeds both 5% and the runs' own spread",
    table: { columns: ["Setup", "Day", "Engine version", label, "Change"], numeric: [3], rows },
    charts: data.rows.filter(({ steps }) => steps.length > 1).map((row) => historyChart(row, data)),
  };
}
