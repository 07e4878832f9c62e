import { mappingSchema } from "../../results/mapping";
import * as mappings from "../mappings";
import type { Operation } from "./operation";

export const MAPPING_OPERATIONS = {
  listMappings: {
    method: "GET",
    path: "/mappings",
    summary: "Your own and the shared mappings, the latest first. An admin gets everyone's",
    access: "write",
    query: mappings.mappingsQuery,
    response: mappings.mappingsSchema,
  },
  downloadMapping: {
    method: "GET",
    path: "/mappings/{id}",
    summary: "A mapping, as a file for --mapping",
    access: "write",
    response: mappingSchema,
  },
  changeMapping: {
    method: "PATCH",
    path: "/mappings/{id}",
    summary: "Edit a mapping, share it or stop sharing it, and read its files again",
    access: "write",
    body: mappings.mappingChangeSchema,
    response: mappings.rereadSchema,
  },
  deleteMapping: {
    method: "DELETE",
    path: "/mappings/{id}",
    summary: "Delete a mapping, and read its files again without it",
    access: "write",
    query: mappings.mappingDeletionQuery,
    response: mappings.rereadSchema,
  },
  getGuesses: {
    method: "GET",
    path: "/sources/{id}/guesses",
    summary: "The fields of a source that are guessed, shape by shape",
    access: "write",
    response: mappings.guessesSchema,
  },
} satisfies Record<string, Operation>;
