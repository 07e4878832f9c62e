import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/site/providers";
import { writerOf } from "@/server/access";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Inferboard", template: "%s · Inferboard" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = (await cookies()).get("theme")?.value;
  return (
    <html lang="en" data-theme={theme} className={`${GeistSans.variable} ${GeistMono.variable}`}>
      <body>
        <Providers writer={writerOf(await headers())}>{children}</Providers>
      </body>
    </html>
  );
}
