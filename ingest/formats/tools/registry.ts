import type { Format } from "../format";

export const TOOL_FORMATS: Format[] = [];
