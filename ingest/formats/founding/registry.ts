import type { Format } from "../format";
import { concurrencySweep } from "./concurrency-sweep";
import { hostSummary } from "./host-summary";
import { modelSurvey } from "./model-survey";
import { servingReport } from "./serving-report";

export const FOUNDING_FORMATS: Format[] = [concurrencySweep, servingReport, modelSurvey, hostSummary];
