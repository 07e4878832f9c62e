import type { ReactNode } from "react";
import { idOf, orRefusal, type PageProps } from "@/app/view-page";
import { FrozenView } from "@/components/share/frozen-view";
import { OpenLinksApart } from "@/components/share/open-links-apart";
import { findSnapshot } from "@/db/snapshots";
import { serverDb } from "@/server/config";

export default async function EmbedPage(props: PageProps): Promise<ReactNode> {
  const id = await idOf(props);
  return (
    <main className="flex flex-col gap-4 p-4">
      <OpenLinksApart />
      {orRefusal(
        () => (
          <FrozenView snapshot={findSnapshot(serverDb(), id)} embedded />
        ),
        "/",
      )}
    </main>
  );
}
