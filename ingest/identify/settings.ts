import type { Settings } from "@/lib/reading";
import type { DraftSettings } from "../draft";
import { foldKey } from "../field";
import { isSecretName, redact } from "./redact";

/** Where a server listens, and what differs on every run, would split one setup into many. */
const NEVER_A_SETTING =
  /^(host|port|ssh|(base_|api_|server_)?url|(random_)?seed|run_id|(git_|build_)?commit|timestamp|served_model_name)$/;

/** Public settings in a fixed order, so that equal settings give equal setup ids. */
export function identifySettings(draft: DraftSettings): Settings {
  const entries = Object.entries(draft).flatMap(([written, value]) => {
    const key = foldKey(redact(written, 80));
    const text = String(value ?? "").trim();
    if (key === "" || text === "" || NEVER_A_SETTING.test(key) || isSecretName(key)) return [];
    return [[key, /^(true|false)$/i.test(text) ? text.toLowerCase() : redact(text, 500)] as const];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
