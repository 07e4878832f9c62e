import { firstFailing, groupBy, unique } from "@/lib/util/collections";
import type { TextBlock } from "./decode/block";
import type { DraftRun } from "./draft";
import { setupKey } from "./infer/apply/setups";
import { mentionsSetup, readLabel } from "./infer/names/label";

const BANNER = /^\s*(?:={3,}|#{3,}) +([^=#]{1,100})/;

/**
 * A script that runs a tool several times announces each configuration, as in `=== flash attention on ===`. Results
 * that differ in nothing that the tool prints are still different setups if their banners name different variants.
 */
export function keptApartByBanners({ lines }: TextBlock, drafts: DraftRun[]): DraftRun[] {
  const banners = (drafts.length > 1 ? lines : []).flatMap(({ number, text }) => {
    const title = BANNER.exec(text)?.[1];
    return title && mentionsSetup(title) ? { number, variant: readLabel(title).variant } : [];
  });
  if (banners.length < 2) return drafts;
  const variantOf = ({ at }: DraftRun): string | undefined => {
    const line = Number(/line (\d+)[^:]*$/.exec(at)?.[1]);
    return banners[firstFailing(0, banners.length, (index) => (banners[index]?.number ?? 0) <= line) - 1]?.variant;
  };
  const pooled = new Set(
    [...groupBy(drafts, setupKey).values()].filter((own) => unique(own.map(variantOf)).length > 1).flat(),
  );
  return drafts.map((draft) =>
    pooled.has(draft) ? { ...draft, settings: { variant: variantOf(draft), ...draft.settings } } : draft,
  );
}
