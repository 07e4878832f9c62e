import type { Metadata } from "next";
import type { ReactNode } from "react";
import { idOf, orRefusal, type PageProps, paramsOf } from "@/app/view-page";
import { SaveStatus } from "@/components/stored-upload/save-status";
import { StoredUpload } from "@/components/stored-upload/stored-upload";
import { uploadOverview } from "@/db/read/upload-overview";
import { readInSlices } from "@/db/slices";
import { serverDb } from "@/server/config";

export const metadata: Metadata = { title: "Upload" };

export default async function UploadPage(props: PageProps): Promise<ReactNode> {
  const [id, params, db] = [await idOf(props), await paramsOf(props), serverDb()];
  return orRefusal(
    async () => (
      <SaveStatus initial={params.has("saved") ? "Saved." : undefined}>
        <StoredUpload {...(await readInSlices(db, () => uploadOverview(db, id)))} />
      </SaveStatus>
    ),
    "/uploads",
  );
}
