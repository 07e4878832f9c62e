import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { TradeOff } from "@/components/curves/trade-off";

export const metadata: Metadata = { title: "Trade-off" };

export default viewPage("trade-off", TradeOff);
