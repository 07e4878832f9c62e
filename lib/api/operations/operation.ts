import { z } from "zod";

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

export const idSchema = z.object({ id: z.string() });
