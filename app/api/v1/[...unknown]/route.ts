import { problem } from "@/server/problem";

function notFound(request: Request): Response {
  return problem(
    404,
    `There is no route ${new URL(request.url).pathname}. /api/v1/openapi.json lists those there are.`,
  );
}

export { notFound as DELETE, notFound as GET, notFound as PATCH, notFound as POST, notFound as PUT };
