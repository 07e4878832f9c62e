import type { Metadata } from "next";
import { viewPage } from "@/app/view-page";
import { TradeOff } from "@/components/trade-off/trade-off";

export const metadata: Metadata = { title: "Trade-off" };

export default viewPage("trade-off", TradeOff);
