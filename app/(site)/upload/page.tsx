import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Upload } from "@/components/upload/upload";

export const metadata: Metadata = { title: "Upload" };

export default function UploadPage(): ReactNode {
  return <Upload />;
}
