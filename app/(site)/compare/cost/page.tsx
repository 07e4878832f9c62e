import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Cost } from "@/components/cost/cost";

export const metadata: Metadata = { title: "Energy and cost" };

export default viewPage("cost", Cost);
