import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Efficiency } from "@/components/efficiency/efficiency";

export const metadata: Metadata = { title: "Bandwidth limit" };

export default viewPage("efficiency", Efficiency);
