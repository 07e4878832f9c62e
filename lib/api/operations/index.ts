import { VIEW_ROUTES, type ViewName } from "../../views/routes";
import { VIEW_SCHEMAS } from "../../views/schemas";
import { FILE_OPERATIONS } from "./files";
import { MAPPING_OPERATIONS } from "./mappings";
import type { Operation } from "./operation";
import { RESULT_OPERATIONS } from "./results";
import { SERVER_OPERATIONS } from "./server";
import { SHARING_OPERATIONS } from "./sharing";
import { UPLOAD_OPERATIONS } from "./uploads";

export type { Operation };

/** Every route of the API but those of the views. */
export const OPERATIONS = {
  ...UPLOAD_OPERATIONS,
  ...FILE_OPERATIONS,
  ...MAPPING_OPERATIONS,
  ...RESULT_OPERATIONS,
  ...SHARING_OPERATIONS,
  ...SERVER_OPERATIONS,
};

export function viewOperation(view: ViewName): Operation {
  const { query, data, summary } = VIEW_SCHEMAS[view];
  return { method: "GET", path: VIEW_ROUTES[view].api, summary, access: "read", query, response: data };
}

export function allOperations(): [string, Operation][] {
  const views = (Object.keys(VIEW_ROUTES) as ViewName[]).map((view): [string, Operation] => [
    view,
    viewOperation(view),
  ]);
  return [...views, ...Object.entries(OPERATIONS)];
}
