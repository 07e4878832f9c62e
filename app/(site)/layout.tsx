import { headers } from "next/headers";
import type { ReactNode } from "react";
import { ExamplesBanner } from "@/components/site/examples-banner";
import { SiteFrame } from "@/components/site/site-frame";
import { hasExamples } from "@/db/read/uploads";
import { writerOf } from "@/server/access";
import { serverConfig, serverDb } from "@/server/config";

export default async function SiteLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const request = await headers();
  const mayRead = !serverConfig().private || writerOf(request) !== null;
  return (
    <SiteFrame>
      {mayRead && hasExamples(serverDb()) && <ExamplesBanner />}
      {children}
    </SiteFrame>
  );
}
