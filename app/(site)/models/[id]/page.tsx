import type { Metadata } from "next";
import { idOf, type PageProps, viewPage } from "@/app/view-page";
import { Model } from "@/components/model-and-host/model";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  return { title: (await idOf(props)).replace(/^example~|~\w{6}$/g, "") };
}

export default viewPage("model", Model);
