import type { Format } from "../format";

export const FOUNDING_FORMATS: Format[] = [];
