import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { Leaderboard } from "@/components/leaderboard/leaderboard";

export const metadata: Metadata = { title: "Leaderboard" };

export default viewPage("leaderboard", Leaderboard);
