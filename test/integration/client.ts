import { mkdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { findOperation } from "@/server/find-operation";
import { startServer, type TestServer } from "../server";

vi.setConfig({ hookTimeout: 120_000, testTimeout: 120_000 });

function formOf(files, options) {
  const form = new FormData();
  if (options) form.set("options", JSON.stringify(options));
  for (const [name, content] of Object.entries(files)) form.append("file", new Blob([content]), name);
  return form;
}

/** Every JSON answer in these tests is held to its route's schema, and every error to the problem format. */
function expectDeclaredShape(method, path, { status, headers, json }) {
  if (status >= 400 && method !== "HEAD") {
    expect(headers.get("content-type"), `${method} ${path}`).toBe("application/problem+json");
    expect(json).toMatchObject({ status, title: expect.any(String), detail: expect.any(String) });
  } else if (json !== undefined) {
    const parsed = findOperation(method, `/api/v1${path.split("?")[0]}`).response.safeParse(json);
    expect(parsed.error?.issues, `${method} ${path}`).toBeUndefined();
    expect(parsed.data, `undeclared keys of ${method} ${path}`).toEqual(json);
  }
}

/** A user of the API. `ownHeaders` go with each request. */
export function clientOf(url, ownHeaders = {}) {
  const send = async (method, path, content = undefined, headers = {}) => {
    const body = content?.constructor === Object ? JSON.stringify(content) : content;
    const response = await fetch(`${url}/api/v1${path}`, { method, body, headers: { ...ownHeaders, ...headers } });
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const json = text && /json(;|$)/.test(response.headers.get("content-type") ?? "") ? JSON.parse(text) : undefined;
    const answer = { status: response.status, headers: response.headers, bytes, text, json };
    expectDeclaredShape(method, path, answer);
    return answer;
  };
  const must = async (...call) => {
    const { status, json, text } = await send(...call);
    expect(status, `${call[0]} ${call[1]}: ${text.slice(0, 300)}`).toBeLessThan(300);
    return json ?? text;
  };
  return {
    send,
    /** Like `send`, but expects success and gives the body. */
    must,
    get: (path) => must("GET", path),
    upload: (files, query = "", options = undefined) => send("POST", `/uploads${query}`, formOf(files, options)),
    store: (content, query = "", options = undefined) =>
      must("POST", `/uploads${query}`, formOf({ "results.csv": content }, options)),
    /** A leaderboard as [model, host, value] rows. */
    ranking: async (query) =>
      (await must("GET", `/leaderboard?${query}`)).rows.map(({ model, host, value }) => [model, host, value]),
    freeze: async (path) => (await must("POST", "/snapshots", { path })).id,
    async page(path) {
      const response = await fetch(url + path, { headers: ownHeaders, redirect: "manual" });
      return { status: response.status, headers: response.headers, html: await response.text() };
    },
  };
}

function withClient(server: TestServer) {
  return {
    ...server,
    ...clientOf(server.url),
    as: (token) => clientOf(server.url, { authorization: `Bearer ${token}` }),
    token: async (...args) => (await server.cli(["token", "create", ...args])).stdout.trim(),
    /** Writes a file for the CLI, and gives its path. */
    file(name, content) {
      const path = join(server.folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },
  };
}

/** One server for all the tests of a file or a `describe`. */
export function sharedServer(...args: Parameters<typeof startServer>) {
  const server = {} as ReturnType<typeof withClient>;
  beforeAll(async () => void Object.assign(server, withClient(await startServer(...args))));
  afterAll(() => server.stop?.());
  return server;
}

/** A server that ends with the test. */
export async function ownServer(...args: Parameters<typeof startServer>) {
  const server = await startServer(...args);
  onTestFinished(() => server.stop());
  return withClient(server);
}

/** The status of a write with headers that `fetch` will not send, such as another `Host`. */
export function statusOfWrite(url, headers) {
  return new Promise((resolve, reject) => {
    request(`${url}/api/v1/hardware`, { method: "POST", headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(JSON.stringify({ name: "Test Card" }));
  });
}
