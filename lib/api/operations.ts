import { z } from "zod";
import { writerSchema } from "../access/writer";
import { mappingSchema } from "../results/mapping";
import { projectSchema } from "../source/project";
import { leaderboardQuery } from "../views/leaderboard";
import { VIEW_ROUTES, type ViewName } from "../views/routes";
import { VIEW_SCHEMAS } from "../views/schemas";
import {
  hardwareSchema,
  hostChangeSchema,
  mergeSchema,
  mergeSourceSchema,
  modelChangeSchema,
  namesSchema,
} from "./edits";
import { measurementsQuery, measurementsSchema } from "./measurements";
import * as sources from "./sources";
import * as uploads from "./uploads";

export interface Operation {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** Under `/api/v1`. */
  path: string;
  summary: string;
  /** `read` is open to other origins, `open` to this origin only, and `write` takes a writer. */
  access: "read" | "open" | "write";
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is files, which the handler streams itself. */
  takesFiles?: boolean;
  response?: z.ZodType;
  /** Content types other than JSON. */
  produces?: string[];
  status?: number;
}

const idSchema = z.object({ id: z.string() });
const snapshotLinkSchema = idSchema.extend({
  url: z.string(),
  charts: z.array(z.string()).describe("The titles of its charts."),
});
export type SnapshotLink = z.infer<typeof snapshotLinkSchema>;
const sessionSchema = z.object({ writer: writerSchema.nullable() });
const imageQuery = z.object({
  format: z.enum(["png", "svg"]).default("png").describe("The image's format."),
  chart: z.coerce
    .number()
    .int()
    .min(0)
    .optional()
    .describe("Which of the view's charts, from 0. Left out: the 1200 × 630 card."),
});

export const OPERATIONS = {
  upload: {
    method: "POST",
    path: "/uploads",
    summary: "Read and store result files",
    access: "write",
    query: uploads.uploadQuery,
    takesFiles: true,
    response: uploads.uploadResultSchema,
    status: 201,
  },
  listUploads: {
    method: "GET",
    path: "/uploads",
    summary: "What came in, the latest first",
    access: "read",
    query: uploads.uploadsQuery,
    response: uploads.uploadsSchema,
  },
  getUpload: {
    method: "GET",
    path: "/uploads/{id}",
    summary: "An upload's files, warnings and open questions",
    access: "read",
    response: uploads.uploadSchema,
  },
  changeUpload: {
    method: "PATCH",
    path: "/uploads/{id}",
    summary: "Correct, withdraw or restore an upload",
    access: "write",
    body: uploads.uploadChangeSchema,
    response: uploads.uploadSchema,
  },
  deleteUpload: {
    method: "DELETE",
    path: "/uploads/{id}",
    summary: "Delete an upload for good",
    access: "write",
    status: 204,
  },
  findSources: {
    method: "GET",
    path: "/sources",
    summary: "Your sources that lie at these locations, or have this name",
    access: "write",
    query: sources.sourcesQuery,
    response: sources.sourcesSchema,
  },
  getSource: {
    method: "GET",
    path: "/sources/{id}",
    summary: "A source's setups, its open questions, and what became of each file",
    access: "read",
    response: sources.sourceReportSchema,
  },
  changeSource: {
    method: "PATCH",
    path: "/sources/{id}",
    summary: "Remove files or subfolders from a source, restore them, or correct them",
    access: "write",
    body: sources.sourceChangeSchema,
    response: sources.sourceReportSchema,
  },
  getProject: {
    method: "GET",
    path: "/sources/{id}/project",
    summary: "All that was said about a source, as an inferboard.json",
    access: "write",
    response: projectSchema,
  },
  removeExamples: {
    method: "DELETE",
    path: "/examples",
    summary: "Delete the example results",
    access: "write",
    status: 204,
  },
  getFile: {
    method: "GET",
    path: "/files/{id}",
    summary: "How a stored file is read",
    access: "write",
    response: uploads.fileDetailSchema,
  },
  changeFile: {
    method: "PATCH",
    path: "/files/{id}",
    summary: "Fill a file's gaps, correct it, or change its mapping",
    access: "write",
    body: uploads.fileChangeSchema,
    response: uploads.fileDetailSchema,
  },
  getOriginal: {
    method: "GET",
    path: "/files/{id}/original",
    summary: "A file byte for byte",
    access: "write",
    query: z.object({
      member: z.string().min(1).max(2000).optional().describe("Only this member of an archive, by its `in_archive`."),
    }),
    produces: ["application/octet-stream"],
  },
  getExcerpt: {
    method: "GET",
    path: "/files/{id}/excerpt",
    summary: "The text around a place in a file",
    access: "write",
    query: z.object({ at: z.string().max(2000).default("").describe("A source's `at`.") }),
    response: uploads.excerptSchema,
  },
  getMapping: {
    method: "GET",
    path: "/files/{id}/mapping",
    summary: "The mapping that a file is read with",
    access: "write",
    response: mappingSchema,
  },
  check: {
    method: "POST",
    path: "/checks",
    summary: "Hold a file against the stored history, storing nothing",
    access: "write",
    query: uploads.checkQuery,
    takesFiles: true,
    response: uploads.checkResultSchema,
  },
  measurements: {
    method: "GET",
    path: "/measurements",
    summary: "Measurements as flat rows",
    access: "read",
    query: measurementsQuery,
    response: measurementsSchema,
    produces: ["text/csv", "application/jsonl", "application/vnd.apache.parquet"],
  },
  changeHost: {
    method: "PATCH",
    path: "/hosts/{id}",
    summary: "Set a host's name, hardware, device count or price",
    access: "write",
    body: hostChangeSchema,
    response: idSchema,
  },
  changeModel: {
    method: "PATCH",
    path: "/models/{id}",
    summary: "Set a model's total and active parameters",
    access: "write",
    body: modelChangeSchema,
    response: idSchema,
  },
  merge: {
    method: "POST",
    path: "/merges",
    summary: "Merge one model or host into another",
    access: "write",
    body: mergeSchema,
    response: idSchema,
    status: 201,
  },
  unmerge: {
    method: "DELETE",
    path: "/merges",
    summary: "Undo a merge",
    access: "write",
    query: mergeSourceSchema,
    status: 204,
  },
  listHardware: {
    method: "GET",
    path: "/hardware",
    summary: "The hardware catalogue",
    access: "read",
    response: z.object({ rows: z.array(hardwareSchema) }),
  },
  addHardware: {
    method: "POST",
    path: "/hardware",
    summary: "Add hardware to the catalogue",
    access: "write",
    body: hardwareSchema,
    response: hardwareSchema,
    status: 201,
  },
  names: {
    method: "GET",
    path: "/names",
    summary: "The known hosts, models, hardware, engines and quants",
    access: "read",
    response: namesSchema,
  },
  createSnapshot: {
    method: "POST",
    path: "/snapshots",
    summary: "Freeze a view with its figures",
    access: "open",
    body: z.object({ path: z.string().max(16_000).describe("A view's path and query, such as `/?model=qwen3-14b`.") }),
    response: snapshotLinkSchema,
    status: 201,
  },
  getSnapshot: {
    method: "GET",
    path: "/snapshots/{id}",
    summary: "A snapshot's frozen data",
    access: "read",
    response: snapshotLinkSchema.extend({
      created_at: z.string(),
      view: z.string(),
      path: z.string(),
      data: z.looseObject({}).describe("As the view's own route gives it."),
    }),
  },
  snapshotImage: {
    method: "GET",
    path: "/snapshots/{id}/image",
    summary: "A snapshot's card or one of its charts",
    access: "read",
    query: imageQuery,
    produces: ["image/png", "image/svg+xml"],
  },
  snapshotMarkdown: {
    method: "GET",
    path: "/snapshots/{id}/markdown",
    summary: "A snapshot's table as Markdown",
    access: "read",
    produces: ["text/markdown"],
  },
  badge: {
    method: "GET",
    path: "/badge.svg",
    summary: "A live badge with a leaderboard's top row",
    access: "read",
    query: leaderboardQuery.omit({
      sort: true,
      order: true,
      highlight: true,
      pick: true,
      limit: true,
      offset: true,
      facets: true,
    }),
    produces: ["image/svg+xml"],
  },
  signIn: {
    method: "POST",
    path: "/session",
    summary: "Exchange a token for a cookie",
    access: "open",
    body: z.object({ token: z.string().trim().max(200) }),
    response: sessionSchema,
  },
  signOut: { method: "DELETE", path: "/session", summary: "Drop the cookie", access: "open", status: 204 },
  health: {
    method: "GET",
    path: "/health",
    summary: "Whether the server can read its database",
    access: "read",
    response: z.object({ status: z.literal("ok") }),
  },
  openapi: {
    method: "GET",
    path: "/openapi.json",
    summary: "This description of the API",
    access: "read",
    response: z.looseObject({}),
  },
} satisfies Record<string, Operation>;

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
