const LONGEST = 20_000;

/** The flags of a command line as settings: `--max-model-len 8192` is `max_model_len`, a bare flag is "true". */
export function settingsFromFlags(commandLine: string): Record<string, string> {
  const values = new Map<string, string[]>();
  let open: string[] | null = null;
  let takesAny = false;
  for (const token of commandLine.slice(0, LONGEST).match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []) {
    const word = token.replace(/,$/, "");
    const [, flag, attached] = /^--?([a-z][\w.-]*)(?:=(.*))?$/is.exec(word) ?? [];
    const value = (flag ? attached : word)?.replace(/^(["'])(.*)\1$/s, "$2");
    if (flag) {
      // A flag may be repeated, as `-ot` is, and each of its values counts.
      const name = flag.replaceAll("-", "_");
      open = values.get(name) ?? [];
      values.set(name, open);
      takesAny = true;
    }
    if (value !== undefined && value !== "\\") {
      // Only numbers follow a flag's first value: a word there is an argument of the command.
      if (!takesAny && !/^[\d.]+$/.test(value)) open = null;
      open?.push(value);
      takesAny = false;
    }
    // In a list written with commas, what follows one is not the flag's value.
    if (token.endsWith(",")) open = null;
  }
  return Object.fromEntries([...values].map(([name, all]) => [name, all.length > 0 ? all.join(" ") : "true"]));
}
