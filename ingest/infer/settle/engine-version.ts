import { identifyEngine } from "../../identify/engine";
import { looksLikeEngine } from "../names/label";
import { conditionRole, type Inquiry } from "./inquiry";
import { mostly, textsOf } from "./named-conditions";

/** Versions are often keyed by their engine, as in `ollama_version`; with one such key it names the engine too. */
export function settleVersion(inquiry: Inquiry): void {
  const engines = new Set(
    inquiry
      .withCondition("engine")
      .flatMap(textsOf)
      .filter(looksLikeEngine)
      .map((text) => identifyEngine(text).engine),
  );
  const versions = inquiry.unsettled().filter((field) => {
    const { engine, known, backend } = identifyEngine(field.slot.keys.at(-1) ?? "");
    const isVersion =
      /^(version|build|)$/.test(backend ?? "") &&
      mostly(field, (text) => /^([vb]\d|\d+\.\d+\.)[\w.+-]{1,40}$/.test(text));
    return known && isVersion && (engines.size > 0 ? engines.has(engine) : !/torch|transformers/i.test(engine ?? ""));
  });
  if (versions[0] && versions.length === 1 && engines.size <= 1)
    inquiry.settle(versions[0], conditionRole("engine_version"), "The version of the engine that its key names.", 20);
}
