import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Wait } from "@/components/wait/wait";

export const metadata: Metadata = { title: "Wait time" };

export default viewPage("wait", Wait);
