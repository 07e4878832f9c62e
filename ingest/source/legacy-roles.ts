import type { MappingChoice } from "../infer/read-unknown";
import type { SourceFile } from "./source-file";

/** A file that was stored before figures had evidence is read as it was then, so that its figures keep their ranks. */
export function withLegacyRoles(choice: MappingChoice, { legacyMapping }: SourceFile): MappingChoice {
  if (!legacyMapping) return choice;
  const said = [choice.mapping, ...(choice.remembered ?? [])];
  const isSaid = (path: string): boolean => said.some((one) => one?.fields[path] && !one.fields[path].provisional);
  const roles = Object.entries(legacyMapping.fields).filter(([path]) => !isSaid(path));
  const fields = { ...choice.mapping?.fields, ...Object.fromEntries(roles) };
  return { ...choice, mapping: { ...(choice.mapping ?? legacyMapping), fields } };
}
