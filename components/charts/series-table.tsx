import type { ReactNode } from "react";
import type { CurveMetric, CurvePoint, Series } from "@/lib/boards/curve";
import { METRICS } from "@/lib/metrics/metrics";
import { curveMetrics, seriesStyles, X_AXES } from "@/lib/present/curve-charts";
import { formatCount, formatQuantity, formatShort } from "@/lib/text/format";
import { spreadText } from "@/lib/text/labels";
import { FigureCell, Missing } from "../ui/figure";
import { MetricName } from "../ui/hint";
import { Scroller } from "../ui/table";
import { Swatch } from "./marker";

function Figure({ point, metric }: { point: CurvePoint; metric: CurveMetric }): ReactNode {
  const [figure, { unit }] = [point.figures[metric], METRICS[metric]];
  const below =
    metric === "ttft_s" && figure?.tail
      ? `${figure.tail.stat} ${formatQuantity(figure.tail.value, unit)}`
      : figure && spreadText(figure, unit);
  return <FigureCell figure={figure} unit={unit} below={below} />;
}

/** The points of the charts above it, series by series. */
export function SeriesTable({ series }: { series: Series[] }): ReactNode {
  const [metrics, styles, axis] = [curveMetrics(series), seriesStyles(series), series[0]?.axis ?? "concurrency"];
  const label = `Measured points by ${X_AXES[axis].label.toLowerCase()}`;
  return (
    <Scroller label={label}>
      <table className="grid-table" aria-label={label}>
        <thead>
          <tr>
            <th scope="col" className="num w-36">
              {X_AXES[axis].label}
            </th>
            {metrics.map((metric) => (
              <th key={metric} scope="col" className="num">
                <MetricName metric={metric} />
              </th>
            ))}
          </tr>
        </thead>
        {styles.map((style, index) => (
          <tbody key={style.key}>
            <tr className="bg-wash/60">
              <th scope="rowgroup" colSpan={metrics.length + 1}>
                <Swatch line={style} />
                <span className="name">{style.label}</span> {series[index]?.withdrawn && <Missing withdrawn />}
              </th>
            </tr>
            {series[index]?.points.map((point) => (
              <tr key={point.x}>
                <th scope="row" className="num">
                  {axis === "rate" ? `${formatShort(point.x)} req/s` : formatCount(point.x)}
                </th>
                {metrics.map((metric) => (
                  <td key={metric} className="num">
                    <Figure point={point} metric={metric} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </Scroller>
  );
}
