import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Wait } from "@/components/analyses/wait";

export const metadata: Metadata = { title: "Wait time" };

export default viewPage("wait", Wait);
