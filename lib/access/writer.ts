import { z } from "zod";

export const writerSchema = z.object({ name: z.string(), admin: z.boolean() });
export type Writer = z.infer<typeof writerSchema>;

/** The person at the machine: the CLI, or a browser on loopback while there are no tokens. */
export const LOCAL_WRITER: Writer = { name: "local", admin: true };
