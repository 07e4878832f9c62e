import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Run } from "@/components/run/run";

export const metadata: Metadata = { title: "Run" };

export default viewPage("run", Run);
