import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Curves } from "@/components/curves/curves";

export const metadata: Metadata = { title: "Curves" };

export default viewPage("curves", Curves);
