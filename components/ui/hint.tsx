import type { ReactNode } from "react";
import { METRICS, type MetricId } from "@/lib/metrics/metrics";

export function Hint({
  text,
  className = "term",
  children,
}: {
  text: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className={className} data-hint={text}>
      {children}
    </button>
  );
}

/** A metric in words, with its id and definition a hover or a tap away. */
export function MetricName({ metric, children }: { metric: MetricId; children?: ReactNode }): ReactNode {
  const { label, definition, unit } = METRICS[metric];
  return <Hint text={`${definition}\n${metric}, in ${unit}`}>{children ?? label}</Hint>;
}
