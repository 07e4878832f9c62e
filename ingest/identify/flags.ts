/** The flags of a command line as settings: `--max-model-len 8192` is `max_model_len`, a bare flag is "true". */
export function settingsFromFlags(commandLine: string): Record<string, string> {
  const settings = new Map<string, string>();
  let flag: string | null = null;
  for (const token of commandLine.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []) {
    const word = token.replace(/,$/, "");
    const match = /^--?([a-z][\w.-]*)(?:=(.*))?$/i.exec(word);
    if (match?.[1]) {
      const name = match[1].replaceAll("-", "_");
      settings.set(name, match[2] ?? "true");
      flag = match[2] === undefined ? name : null;
    } else if (flag) {
      settings.set(flag, word.replace(/^(["'])(.*)\1$/, "$2"));
      flag = null;
    }
    // In a list written with commas, what follows one is not the flag's value.
    if (token.endsWith(",")) flag = null;
  }
  return Object.fromEntries(settings);
}
