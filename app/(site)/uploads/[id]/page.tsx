import type { Metadata } from "next";
import type { ReactNode } from "react";
import { idOf, orRefusal, type PageProps } from "@/app/view-page";
import { StoredUpload } from "@/components/uploads/stored-upload";
import { describeUpload, findUpload } from "@/db/read/uploads";
import { serverDb } from "@/server/config";

export const metadata: Metadata = { title: "Upload" };

export default async function UploadPage(props: PageProps): Promise<ReactNode> {
  const [id, db] = [await idOf(props), serverDb()];
  return orRefusal(() => <StoredUpload upload={describeUpload(db, findUpload(db, id))} />, "/uploads");
}
