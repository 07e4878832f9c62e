export type Target = [bound: "at most" | "at least", figure: number];

export function short(figure: number): number {
  return Number(figure.toPrecision(3));
}

/** A Markdown table of results against their targets. */
export class Table {
  private readonly rows: string[] = [];

  add(what: string, figures: string, result: number, [bound, target]: Target, unit = "x"): void {
    const met = bound === "at most" ? result <= target : result >= target;
    this.addCells(what, figures, `${short(result)}${unit}`, `${bound} ${target}${unit}`, met ? "met" : "**missed**");
  }

  addRatio(what: string, figure: number, against: number, unit: string, target: Target): void {
    this.add(what, `${short(figure)} against ${short(against)} ${unit}`, figure / against, target);
  }

  addCells(...cells: string[]): void {
    this.rows.push(`| ${cells.join(" | ")} |`);
    console.error(this.rows.at(-1));
  }

  print(subject: string): void {
    console.log([`| ${subject} | Figures | Result | Target | |`, "|---|---|--:|---|---|", ...this.rows, ""].join("\n"));
  }
}
