import type { ReactNode } from "react";
import { NotFoundNote } from "@/components/site/not-found-note";
import { SiteFrame } from "@/components/site/site-frame";

export default function NotFound(): ReactNode {
  return (
    <SiteFrame>
      <NotFoundNote />
    </SiteFrame>
  );
}
