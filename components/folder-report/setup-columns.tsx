import type { ReactNode } from "react";
import type { SourceSetup } from "@/lib/api/sources";
import type { Figure } from "@/lib/boards/figure";
import { METRICS, type MetricId } from "@/lib/metrics/metrics";
import type { Origin, Origins } from "@/lib/results/reading";
import { baseName } from "@/lib/source/paths";
import { HEADLINE_METRICS, originsLabel, withoutRepeat } from "@/lib/source/report";
import { hardwareBeside, hostLabel, joinLabel, warningMarks, workloadLabel } from "@/lib/text/labels";
import { FigureLink, Marks } from "../ui/figure";
import { Hint, MetricName } from "../ui/hint";
import { DistinctSettings, HostName, ModelName } from "../ui/setup-name";
import type { Column } from "../ui/table";

const MAX_PATH_PART = 24;

type Headline = SourceSetup["figures"][number];

function workloadParts(figure: Figure): string[] {
  return workloadLabel(figure).split(" · ");
}

/** `shared` is what the column's heading says, which a phone does not show. */
function SetupFigure({
  metric,
  figure,
  stored,
  shared = [],
}: Headline & { stored: boolean; shared?: string[] }): ReactNode {
  const own = workloadParts(figure).filter((part) => !shared.includes(part));
  const marks = warningMarks(figure);
  // A line breaks between the parts of a workload, not in one.
  const unbroken = (parts: string[]): string => joinLabel(...parts.map((part) => part.replaceAll(" ", "\u00a0")));
  return (
    <>
      <FigureLink figure={figure} unit={METRICS[metric].unit} hint plain={!stored} />
      <span className="sub whitespace-normal max-sm:hidden">{unbroken(own)}</span>
      <span className="sub max-sm:inline-block sm:hidden">{workloadLabel(figure)}</span>
      {marks.length > 0 && (
        <span className="sub whitespace-normal [&>.tag:last-child]:mr-0">
          <Marks marks={marks} />
        </span>
      )}
    </>
  );
}

/** What a whole column's workloads share is said once, in its heading. */
function metricColumn(metric: MetricId, setups: SourceSetup[], stored: boolean): Column<SourceSetup>[] {
  const headlineOf = (setup: SourceSetup): Headline | undefined =>
    withoutRepeat(setup).figures.find((one) => one.metric === metric);
  const [first, ...others] = setups
    .flatMap((setup) => headlineOf(setup) ?? [])
    .map(({ figure }) => workloadParts(figure));
  if (!first) return [];
  const shared = first.filter((part) => others.every((parts) => parts.includes(part)));
  const head = (
    <>
      <MetricName metric={metric} />
      <span className="sub">{joinLabel(...shared)}</span>
    </>
  );
  const cell = (setup: SourceSetup): ReactNode => {
    const headline = headlineOf(setup);
    return headline && <SetupFigure {...headline} stored={stored} shared={shared} />;
  };
  return [{ key: METRICS[metric].label, head, numeric: true, folds: true, className: "sm:min-w-36", cell }];
}

/** For setups that measured none of the headline metrics. */
function otherColumn(setups: SourceSetup[], stored: boolean): Column<SourceSetup>[] {
  const otherOf = ({ figures }: SourceSetup): Headline | undefined =>
    figures.find(({ metric }) => !HEADLINE_METRICS.includes(metric));
  const cell = (setup: SourceSetup): ReactNode => {
    const other = otherOf(setup);
    return (
      other && (
        <>
          <span className="text-muted text-xs">{METRICS[other.metric].label}</span>{" "}
          <SetupFigure {...other} stored={stored} />
        </>
      )
    );
  };
  return setups.some(otherOf) ? [{ key: "Other", numeric: true, folds: true, className: "sm:min-w-36", cell }] : [];
}

/** A long path would push the other origins out of sight. The hint has it whole. */
function shortened({ from, at }: Origin): Origin {
  if (!at || at.length <= MAX_PATH_PART) return { from, at };
  if (from === "path") return { from, at: `${at.slice(0, MAX_PATH_PART)}…` };
  const isFile = from === "sidecar" || from === "copy";
  return { from, at: isFile && at.includes("/") ? `…/${baseName(at)}` : at };
}

function NameOrigins({ origins }: { origins: Origins }): ReactNode {
  const label = originsLabel(origins);
  if (!label) return <span className="sub max-sm:hidden">the files themselves</span>;
  const short = Object.entries(origins).map(([name, origin]) => [name, shortened(origin)]);
  return (
    <Hint className="sub" text={`${label.replaceAll("; ", "\n")}\nThe files state the rest.`}>
      <span className="clamp">{originsLabel(Object.fromEntries(short))}</span>
    </Hint>
  );
}

function SetupCell({ setup, stored }: { setup: SourceSetup; stored: boolean }): ReactNode {
  const rest = joinLabel(hardwareBeside(setup), setup.engine);
  return (
    <>
      <ModelName setup={setup} plain={!stored} />
      {setup.failed && <span className="tag bad ml-1">failed</span>}
      {!setup.failed && setup.figures.length === 0 && <span className="tag ml-1">no figure to rank</span>}
      <span className="sub wrap-anywhere">
        {stored ? <HostName setup={setup} /> : hostLabel(setup)}
        {rest && ` · ${rest}`}
      </span>
      <DistinctSettings setup={setup} />
    </>
  );
}

export function setupColumns(setups: SourceSetup[], stored: boolean): Column<SourceSetup>[] {
  const figures = [
    ...HEADLINE_METRICS.flatMap((metric) => metricColumn(metric, setups, stored)),
    ...otherColumn(setups, stored),
  ];
  const isWide = figures.length > 2;
  return [
    {
      key: "Setup",
      className: `min-w-44 sm:min-w-56 ${isWide ? "lg:w-[23%]" : "lg:w-[34%]"}`,
      cell: (setup) => <SetupCell setup={setup} stored={stored} />,
    },
    ...figures,
    {
      key: "Names from",
      folds: true,
      className: `sm:min-w-52 sm:pl-8 ${isWide ? "lg:w-[19%]" : "lg:w-[30%]"}`,
      cell: ({ origins }) => <NameOrigins origins={origins} />,
    },
  ];
}
