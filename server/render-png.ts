import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packagePath } from "@/db/locations";

/** Geist covers Latin and common punctuation. */
const BEYOND_GEIST = /[^\u0020-\u017f\u2010-\u2026\u2212]/u;
/** The rasteriser draws no colour fonts, so each of these would be an empty box. */
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/gu;

function fontFiles(): string[] {
  const resolve = Reflect.get(createRequire(packagePath("package.json")), "resolve") as (name: string) => string;
  return ["Regular", "SemiBold"].map((weight) =>
    join(/* turbopackIgnore: true */ dirname(resolve("geist/font")), "fonts", "geist-sans", `Geist-${weight}.ttf`),
  );
}

/** Rasterises off the main thread, with fonts from this machine only. The system's are slow to scan, so only when needed. */
export async function renderPng(picture: string, zoom = 1): Promise<Uint8Array<ArrayBuffer>> {
  const { renderAsync } = await import("@resvg/resvg-js");
  const svg = picture.replace(EMOJI, "");
  const font = { fontFiles: fontFiles(), defaultFontFamily: "Geist", loadSystemFonts: BEYOND_GEIST.test(svg) };
  return new Uint8Array(
    (await renderAsync(svg, { font, fitTo: { mode: "zoom", value: zoom }, logLevel: "off" })).asPng(),
  );
}
