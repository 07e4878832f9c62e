import { createScanner, type JSONScanner } from "jsonc-parser";

export interface Span {
  from: number;
  to: number;
}

/** Walks JSON by its tokens, which also copes with `NaN` and with a text that goes on after the value. */
class Walker {
  private readonly scanner: JSONScanner;
  /** The first character of the current token; empty at the end. */
  private token = "";

  constructor(private readonly text: string) {
    this.scanner = createScanner(text, true);
    this.advance();
  }

  private advance(): void {
    this.scanner.scan();
    this.token = this.text.charAt(this.scanner.getTokenOffset());
  }

  /** Passes over the current value and the comma after it. */
  skipValue(): Span {
    const from = this.scanner.getTokenOffset();
    let to = from;
    let depth = 0;
    do {
      if (this.token === "{" || this.token === "[") depth += 1;
      if (this.token === "}" || this.token === "]") depth -= 1;
      const isSign = this.token === "-" && this.scanner.getTokenLength() === 1;
      to = this.scanner.getPosition();
      this.advance();
      if (depth <= 0 && !isSign) break;
    } while (this.token !== "");
    if (this.token === ",") this.advance();
    return { from, to };
  }

  /** Moves to a member or an item of the current value. */
  enter(step: string): boolean {
    const opener = this.token;
    if (opener !== "{" && opener !== "[") return false;
    this.advance();
    for (let index = 0; !"}]".includes(this.token); index += 1) {
      const name = opener === "{" ? this.scanner.getTokenValue() : String(index);
      if (opener === "{") {
        this.advance();
        this.advance();
      }
      if (name === step) return true;
      this.skipValue();
    }
    return false;
  }
}

/** Where a JSON Pointer leads, in the value that follows `skipped` others at the start of a text. */
export function spanOfPointer(text: string, pointer: string, skipped: number): Span | null {
  const walker = new Walker(text);
  for (let left = Math.min(skipped, text.length); left > 0; left -= 1) walker.skipValue();
  const steps = pointer === "/" ? [] : pointer.split("/").slice(1);
  const found = steps.every((step) => walker.enter(step.replaceAll("~1", "/").replaceAll("~0", "~")));
  return found ? walker.skipValue() : null;
}
