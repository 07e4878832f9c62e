import { resolve } from "node:path";
import { textTable } from "@/cli/terminal";
import { sumBy } from "@/lib/util/collections";
import { casesIn } from "./rules/cases";
import { tallyRules } from "./rules/tally-rules";

const COLUMNS = ["Rule", "Files", "Fields", "Read", "Offered", "Misreads caused", "Misreads prevented"];

try {
  // npm runs its scripts in the project's folder, and says where it was called.
  const cases = process.argv.slice(2).flatMap((folder) => casesIn(resolve(process.env.INIT_CWD ?? "", folder)));
  if (cases.length === 0) throw new Error("Name folders that hold files ending in .case.json: npm run tally -- FOLDER");
  const { total, tallies } = await tallyRules(cases);
  const rows = tallies.map(({ name, files, fields, read, offered, misread, prevented }) =>
    [name, files, fields, read, offered, misread, prevented].map(String),
  );
  console.log(textTable({ columns: COLUMNS, numeric: [...COLUMNS.keys()].slice(1), rows }));
  console.log(
    `\nOf ${sumBy(cases, ({ expect }) => expect.length)} figures in ${cases.length} files: ${total.read} read, ${total.offered} offered, ${total.misread} misread.`,
  );
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
