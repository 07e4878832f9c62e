import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Compare } from "@/components/compare/compare";

export const metadata: Metadata = { title: "Compare" };

export default viewPage("compare", Compare);
