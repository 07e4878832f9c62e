import type { ReactNode } from "react";
import type { Figure } from "@/lib/figure";
import { formatQuantity } from "@/lib/format";
import { basisLabel, joinLabel, setupLabel, spreadText, warningMarks, workloadLabel } from "@/lib/labels";
import { perUserText } from "@/lib/present/leaderboard";
import type { LeaderboardRow } from "@/lib/views/leaderboard";
import { FigureLink, InlineBar, Marks, Missing } from "../ui/figure";
import { Hint } from "../ui/hint";
import { DistinctSettings, HostName, hardwareBeside, ModelName } from "../ui/setup-name";

interface RankingRowProps {
  row: LeaderboardRow;
  unit: string;
  scale: number;
  anyWorkload: boolean;
  picked: boolean;
  /** Absent in a snapshot. */
  onPick?(setup: string): void;
}

function provenance(figure: Figure, unit: string): string {
  const otherClocks = (figure.also ?? []).map(
    ({ basis, value }) => `${formatQuantity(value, unit)} ${basisLabel(basis)}`,
  );
  return joinLabel(
    figure.basis && basisLabel(figure.basis),
    ...otherClocks,
    figure.results !== undefined && `median of ${figure.results} results`,
    figure.day,
  );
}

export function RankingRow({ row, unit, scale, anyWorkload, picked, onPick }: RankingRowProps): ReactNode {
  const { figure } = row;
  const hardware = hardwareBeside(row);
  return (
    <tr className={picked || row.highlighted ? "lit" : undefined}>
      <td>
        {onPick && (
          <input
            type="checkbox"
            aria-label={`Compare ${setupLabel(row)}`}
            checked={picked}
            onChange={() => onPick(row.setup)}
          />
        )}
      </td>
      <td>
        {row.level_with_previous ? (
          <Hint text="Level with the row ranked before it: the two are closer than their spread.">{`≈${row.rank}`}</Hint>
        ) : (
          (row.rank ?? "–")
        )}
      </td>
      <td>
        <ModelName setup={row} />
        {row.highlighted && <span className="tag new ml-1">new</span>}
        <DistinctSettings setup={row} />
      </td>
      <td>
        <HostName setup={row} />
        {hardware && <span className="sub">{hardware}</span>}
      </td>
      <td>
        {row.engine ?? <span className="text-muted max-lg:hidden">–</span>}
        {figure?.engine_version && <span className="sub wrap-anywhere lg:min-w-20">{figure.engine_version}</span>}
      </td>
      <td className="num">
        {figure ? <FigureLink figure={figure} unit={unit} /> : <Missing withdrawn />}
        {figure && (
          <span className="sub">
            {joinLabel(spreadText(figure, unit), figure.is_range && "range", `n=${figure.n}`)}
          </span>
        )}
      </td>
      <td>
        {figure && (
          <InlineBar
            value={figure.value}
            low={figure.low}
            high={figure.high}
            scale={scale}
            unranked={row.rank === null}
          />
        )}
      </td>
      <td>
        {figure && (
          <>
            <span className={figure.context === null && !anyWorkload ? "mr-1.5 text-warn" : "mr-1.5"}>
              {joinLabel(
                row.rank === null && "Unranked",
                anyWorkload ? figure.note : workloadLabel(figure),
                perUserText(row),
              )}
            </span>
            <Marks marks={warningMarks(figure)} />
            <span className="sub">{provenance(figure, unit)}</span>
          </>
        )}
      </td>
    </tr>
  );
}
