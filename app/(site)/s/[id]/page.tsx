import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { idOf, orRefusal, type PageProps } from "@/app/view-page";
import { SnapshotView } from "@/components/snapshot/snapshot-view";
import { findSnapshot } from "@/db/snapshots";
import { isRefusal } from "@/lib/api/refusal";
import { CARD } from "@/lib/images/pictures";
import { describe, present } from "@/lib/present/present";
import { originOf } from "@/server/access";
import { serverDb } from "@/server/config";
import { explainFailure } from "@/server/health";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const [id, origin] = [await idOf(props), originOf(await headers())];
  try {
    const presentation = present(findSnapshot(serverDb(), id));
    const [title, description] = [presentation.title, describe(presentation)];
    const images = [{ url: `${origin}/api/v1/snapshots/${id}/image`, ...CARD, type: "image/png", alt: title }];
    return {
      title,
      description,
      openGraph: { type: "website", siteName: "Inferboard", url: `${origin}/s/${id}`, title, description, images },
      twitter: { card: "summary_large_image", title, description, images },
    };
  } catch (error) {
    if (isRefusal(explainFailure(error))) return {};
    throw error;
  }
}

export default async function SnapshotPage(props: PageProps): Promise<ReactNode> {
  const id = await idOf(props);
  return orRefusal(() => <SnapshotView snapshot={findSnapshot(serverDb(), id)} />, "/");
}
