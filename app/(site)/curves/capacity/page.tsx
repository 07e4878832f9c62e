import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Capacity } from "@/components/capacity/capacity";

export const metadata: Metadata = { title: "Capacity" };

export default viewPage("capacity", Capacity);
