import type { DraftSettings } from "../../draft";
import type { Field } from "../../field";

/** The scalar members of an object, as settings. */
export function settingsIn(section: Field, except: RegExp | null = null): DraftSettings {
  const members = section.children().filter((member) => !except?.test(member.key));
  return Object.fromEntries(members.map((member) => [member.key, member.text()]));
}

/** A total shared out over the requests that it covers. */
export function perRequest(total: Field, requests: number | null): number | null {
  const sum = total.number();
  return sum === null || !requests ? null : sum / requests;
}

export function joinNotes(...notes: (string | null | false)[]): string | null {
  return notes.filter(Boolean).join("\n") || null;
}
