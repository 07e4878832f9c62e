import type { Metadata } from "next";
import type { ReactNode } from "react";
import { idOf, type PageProps, paramsOf } from "@/app/view-page";
import { Original } from "@/components/uploads/original";

export const metadata: Metadata = { title: "Original file" };

export default async function OriginalPage(props: PageProps): Promise<ReactNode> {
  return <Original id={await idOf(props)} at={(await paramsOf(props)).get("at") ?? ""} />;
}
