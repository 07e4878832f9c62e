import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { History } from "@/components/history/history";

export const metadata: Metadata = { title: "History" };

export default viewPage("history", History);
