// The site's layout has drawn the frame already.
export { NotFoundNote as default } from "@/components/shell/not-found-note";
