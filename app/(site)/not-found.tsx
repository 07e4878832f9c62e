// The site's layout has drawn the frame already.
export { NotFoundNote as default } from "@/components/site/not-found-note";
