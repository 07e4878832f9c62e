import type { ReactNode } from "react";
import { NotFoundNote } from "@/components/shell/not-found-note";
import { SiteFrame } from "@/components/shell/site-frame";

export default function NotFound(): ReactNode {
  return (
    <SiteFrame>
      <NotFoundNote />
    </SiteFrame>
  );
}
