const SECRET_WORD =
  "(?:api[_-]?key|access[_-]?key|secret|password|passwd|credentials?|authorization|(?:hf|auth|access|api|hub)[_-]?token)";
const SECRET_NAME = new RegExp(`${SECRET_WORD}|^-*(?:token|key|auth)$`, "i");
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|(?:bearer )?[^\s,;]+)`;

const PRIVATE: [RegExp, string][] = [
  [/\b[a-z][a-z0-9+]{1,12}:\/\/[^\s"'<>)\]]+/gi, "[url]"],
  [new RegExp(String.raw`(--(?:[\w-]{0,30}${SECRET_WORD}|token|key|auth)[= ]+)${VALUE}`, "gi"), "$1[secret]"],
  [new RegExp(String.raw`((?:${SECRET_WORD}|\btoken(?==))["']?\s?[=:]\s?)(?!\[secret)${VALUE}`, "gi"), "$1[secret]"],
  [/\b(?:hf_[A-Za-z0-9]{20,}|sk-[\w-]{16,}|gh[pous]_\w{20,}|Bearer [\w.~+/-]{12,})/g, "[secret]"],
  [/(--(?:host|hostname|master-addr|base-url)[= ]+)[^\s,;]+/gi, "$1[address]"],
  [/\b[\w.+-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}\b/gi, "[address]"],
  [/(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?::\d{1,5})?(?![\w]|\.\d)/g, "[address]"],
  [
    /(?<![\w:])\[?(?:(?:[0-9a-f]{1,4}:){7}|(?:[0-9a-f]{1,4}:){1,6}:(?:[0-9a-f]{1,4}:)*)[0-9a-f]{1,4}\b(?:\](?::\d+)?)?/gi,
    "[address]",
  ],
  [
    /\b(?:localhost|[\w-]{1,63}(?:\.[a-z][\w-]*)+):\d{2,5}\b(?:\/\S*)?|\b[a-z][\w-]{0,62}:\d{2,5}\/v\d\S*/gi,
    "[address]",
  ],
];

const PATH_BODY = String.raw`(?:[^\s\\/"',;()]+[\\/]+)+[^\s\\/"',;()]*`;
const ANY_DIRECTORY = new RegExp(String.raw`(?<=^|[\s="'(,:[])(?:~|\.{1,2}|[a-z]:|\\)?[\\/]+${PATH_BODY}|~/\S+`, "gi");
const HOME_DIRECTORY = new RegExp(
  String.raw`(?:[a-z]:)?[\\/]+(?=(?:home|users|root|mnt|workspace)[\\/])${PATH_BODY}`,
  "gi",
);

/** A path's last name is kept, since it often tells two setups apart, unless it is someone's home. */
function lastName(path: string): string {
  const [name = "", parent = ""] = path
    .split(/[\\/]+/)
    .filter(Boolean)
    .reverse();
  return /^(home|users)$/i.test(parent) ? "[directory]" : name;
}

function without(directories: RegExp, text: string): string {
  return PRIVATE.reduce((result, [pattern, label]) => result.replace(pattern, label), text).replace(
    directories,
    lastName,
  );
}

/** Takes URLs, addresses, directories and secrets out of text that will be public, and bounds its length. */
export function redact(text: string, maxLength = 2000): string {
  if (text.length <= maxLength && /^[-+\d.e]{0,6}$|^[-+]?\d+(\.\d+)?$|^[a-z_]{1,19}$/i.test(text)) return text;
  const clean = without(ANY_DIRECTORY, text.slice(0, maxLength + 500));
  return clean.length > maxLength ? `${clean.slice(0, maxLength - 1)}…` : clean;
}

/** For text that names places in a file: a JSON Pointer looks like a directory, but its steps can hold one. */
export function redactPlace(text: string): string {
  if (/^line \d+(, column \d+)?$/.test(text)) return text;
  const steps = text
    .slice(0, 2000)
    .replace(/[^/\s]*~1[^/\s]*/g, (step) => redact(step.replaceAll("~1", "/")).replaceAll("/", "~1"));
  return without(HOME_DIRECTORY, steps);
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}
