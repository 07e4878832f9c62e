import type { z } from "zod";
import type { Db } from "@/db/connection";
import { serveView } from "@/db/views/load-view";
import type { Writer } from "@/lib/access/writer";
import { type Operation, viewOperation } from "@/lib/api/operations";
import { parseInput, parseQuery } from "@/lib/api/parse";
import { Refusal } from "@/lib/api/refusal";
import type { ViewName } from "@/lib/views/routes";
import { refuseOtherOrigins, requireWriter } from "./access";
import { serverDb } from "./config";
import { problemFrom } from "./problem";

const MAX_JSON_BYTES = 2 ** 20;

type Parsed<Op, Key extends keyof Operation> = Op extends Record<Key, z.ZodType> ? z.infer<Op[Key]> : undefined;

export interface Call<Op extends Operation> {
  db: Db;
  request: Request;
  params: URLSearchParams;
  /** The path's `{id}`. */
  id: string;
  query: Parsed<Op, "query">;
  body: Parsed<Op, "body">;
  writer: Op["access"] extends "write" ? Writer : undefined;
}

type Answer<Op> = Response | (Op extends { response: z.ZodType } ? z.infer<Op["response"]> : unknown);

export type RouteHandler = (request: Request, context: { params: Promise<{ id?: string }> }) => Promise<Response>;

async function jsonBody(request: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size <= MAX_JSON_BYTES) chunks.push(chunk);
  }
  if (size > MAX_JSON_BYTES) throw new Refusal(413, "The JSON body is larger than 1 MiB.");
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch (error) {
    throw new Refusal(400, `The body is not JSON: ${(error as Error).message}.`);
  }
}

function respond(answer: unknown, status = 200): Response {
  if (answer instanceof Response) return answer;
  return status === 204 ? new Response(null, { status }) : Response.json(answer, { status });
}

/** Every route does the same: authorise, validate, hand over, respond. */
export function route<Op extends Operation>(
  operation: Op,
  handle: (call: Call<Op>) => Answer<Op> | Promise<Answer<Op>>,
): RouteHandler {
  const answer: RouteHandler = async (request, context) => {
    if (operation.access !== "read") refuseOtherOrigins(request.headers);
    const writer = operation.access === "write" ? requireWriter(request.headers) : undefined;
    const params = new URL(request.url).searchParams;
    const query = operation.query && parseQuery(operation.query, params);
    const body = operation.body && parseInput(operation.body, await jsonBody(request), "Body");
    const id = (await context.params)?.id ?? "";
    return respond(
      await handle({ db: serverDb(), request, params, id, query, body, writer } as Call<Op>),
      operation.status,
    );
  };
  return async (request, context) => {
    const response = await answer(request, context).catch(problemFrom);
    if (operation.access === "read") response.headers.set("access-control-allow-origin", "*");
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    return response;
  };
}

export function viewRoute(view: ViewName): RouteHandler {
  return route({ ...viewOperation(view), query: undefined }, ({ db, params, id }) => serveView(db, view, params, id));
}
