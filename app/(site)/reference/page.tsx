import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { ApiReference } from "@/components/api-reference/api-reference";
import { originOf } from "@/server/access";

export const metadata: Metadata = { title: "API reference" };

export default async function ReferencePage(): Promise<ReactNode> {
  return <ApiReference origin={originOf(await headers())} />;
}
