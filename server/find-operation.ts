import { allOperations, type Operation } from "@/lib/api/operations";
import { problem } from "./problem";

const ROUTES = allOperations().map(([, operation]) => ({
  operation,
  pattern: new RegExp(`^/api/v1${operation.path.replaceAll(".", "\\.").replace("{id}", "[^/]+")}/?$`),
}));

function operationsAt(pathname: string): Operation[] {
  return ROUTES.filter(({ pattern }) => pattern.test(pathname)).map(({ operation }) => operation);
}

export function findOperation(method: string, pathname: string): Operation | undefined {
  return operationsAt(pathname).find((operation) => operation.method === (method === "HEAD" ? "GET" : method));
}

/** Next's own answer to a wrong path or method names no cause. */
export function noSuchOperation(method: string, pathname: string): Response {
  const allowed = operationsAt(pathname)
    .map((operation) => operation.method)
    .join(", ");
  if (!allowed) return problem(404, `There is no route ${pathname}. /api/v1/openapi.json lists those there are.`);
  const answer = problem(405, `${pathname} takes ${allowed}, not ${method}.`);
  answer.headers.set("allow", allowed);
  return answer;
}
