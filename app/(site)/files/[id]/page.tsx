import type { Metadata } from "next";
import type { ReactNode } from "react";
import { idOf, orRefusal, type PageProps, paramsOf } from "@/app/view-page";
import { OriginalFile } from "@/components/original-file/original-file";
import { fileById } from "@/db/read/files";
import { serverDb } from "@/server/config";

export const metadata: Metadata = { title: "Original file" };

export default async function OriginalPage(props: PageProps): Promise<ReactNode> {
  const [id, at] = [await idOf(props), (await paramsOf(props)).get("at") ?? ""];
  return orRefusal(() => {
    const file = fileById(serverDb(), id);
    return <OriginalFile id={id} at={at} file={file && { name: file.name, upload: file.upload_id }} />;
  }, "/uploads");
}
