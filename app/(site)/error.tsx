"use client";

import type { ReactNode } from "react";
import { Empty } from "@/components/ui/empty";

export default function PageError(): ReactNode {
  return (
    <Empty title="This page could not be shown.">
      The server's log has the cause. Reload, or go to the{" "}
      <a className="link" href="/">
        leaderboard
      </a>
      .
    </Empty>
  );
}
