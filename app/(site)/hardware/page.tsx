import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { orRefusal } from "@/app/view-page";
import { HardwareCatalogue } from "@/components/hardware-catalogue/hardware-catalogue";
import { listHardware } from "@/db/memory/catalogue";
import { serverDb } from "@/server/config";

export const metadata: Metadata = { title: "Hardware catalogue" };

export default async function HardwarePage(): Promise<ReactNode> {
  await connection();
  return orRefusal(() => <HardwareCatalogue rows={listHardware(serverDb())} />, "/");
}
