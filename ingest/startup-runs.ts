import { groupBy } from "@/lib/util/collections";
import type { DraftRun, Finding } from "./draft";
import { isStartupLog } from "./formats/registry";
import { setupKey } from "./infer/apply/setups";

/** A report of one setup may quote its server's start, whose figures and engine are then that setup's. */
export function joinStartup(findings: Finding[], inferred: DraftRun[]): void {
  const [start, other] = findings.flatMap(({ format, drafts }) => (isStartupLog(format) ? drafts : []));
  const [run] = inferred;
  if (!start || other || !run || groupBy(inferred, setupKey).size > 1) return;
  if (!run.model || (start.model && start.model !== run.model) || (run.engine && run.engine !== start.engine)) return;
  const { model, quant, host, hardware, device_count } = run;
  const shared = { engine: start.engine, settings: { ...start.settings, ...run.settings } };
  Object.assign(start, shared, { model, quant, host, hardware, device_count });
  start.engine_version ??= run.engine_version;
  for (const draft of inferred)
    Object.assign(draft, shared, { engine_version: draft.engine_version ?? start.engine_version });
}
