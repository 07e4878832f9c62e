import type { Metadata } from "next";
import type { ReactNode } from "react";
import { NewUpload } from "@/components/new-upload/new-upload";

export const metadata: Metadata = { title: "Upload" };

export default function UploadPage(): ReactNode {
  return <NewUpload />;
}
