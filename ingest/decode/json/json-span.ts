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

  constructor(
    private readonly text: string,
    from = 0,
  ) {
    this.scanner = createScanner(text, true);
    this.scanner.setPosition(from);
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

  get offset(): number {
    return this.scanner.getTokenOffset();
  }

  /** The names of the current value's members or items. At each, the walker stands on its value. */
  *names(): Generator<string> {
    const opener = this.token;
    if (opener !== "{" && opener !== "[") return;
    this.advance();
    for (let index = 0; !"}]".includes(this.token); index += 1) {
      const name = opener === "{" ? this.scanner.getTokenValue() : String(index);
      if (opener === "{") {
        this.advance();
        this.advance();
      }
      yield name;
      this.skipValue();
    }
  }
}

/** The offsets of the members that a step names: one by its key, or all whose keys are shown as the step. */
function enter(text: string, offset: number, step: string, shown: (key: string) => string): number[] {
  const walker = new Walker(text, offset);
  const alike: number[] = [];
  for (const name of walker.names()) {
    if (name === step) return [walker.offset];
    if (shown(name) === step) alike.push(walker.offset);
  }
  return alike;
}

/** Where a JSON Pointer with redacted keys may lead, in the value that follows `skipped` others at the start of a text. */
export function spansOfPointer(text: string, pointer: string, skipped: number, shown: (key: string) => string): Span[] {
  const walker = new Walker(text);
  for (let left = Math.min(skipped, text.length); left > 0; left -= 1) walker.skipValue();
  let offsets = [walker.offset];
  for (const step of pointer === "/" ? [] : pointer.split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    offsets = offsets.flatMap((offset) => enter(text, offset, key, shown));
  }
  return offsets.map((offset) => new Walker(text, offset).skipValue());
}
