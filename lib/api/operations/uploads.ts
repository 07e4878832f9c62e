import { projectSchema } from "../../source/project";
import * as sources from "../sources";
import * as uploads from "../uploads";
import type { Operation } from "./operation";

export const UPLOAD_OPERATIONS = {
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
} satisfies Record<string, Operation>;
