import type { ReactNode } from "react";
import { idOf, orRefusal, type PageProps } from "@/app/view-page";
import { OpenLinksInNewTab } from "@/components/snapshot/open-links-in-new-tab";
import { SnapshotView } from "@/components/snapshot/snapshot-view";
import { findSnapshot } from "@/db/snapshots";
import { serverDb } from "@/server/config";

export default async function EmbedPage(props: PageProps): Promise<ReactNode> {
  const id = await idOf(props);
  return (
    <main className="flex flex-col gap-4 p-4">
      <OpenLinksInNewTab />
      {orRefusal(
        () => (
          <SnapshotView snapshot={findSnapshot(serverDb(), id)} embedded />
        ),
        "/",
      )}
    </main>
  );
}
