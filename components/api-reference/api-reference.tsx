import type { ReactNode } from "react";
import { z } from "zod";
import { type Parameter, parametersOf } from "@/lib/api/openapi";
import { allOperations, type Operation } from "@/lib/api/operations";
import { Section } from "../ui/section";
import { Table } from "../ui/table";

function examples(api: string): [string, string][] {
  return [
    [
      "Upload a file",
      `curl -H "Authorization: Bearer $INFERBOARD_TOKEN" \\\n  -F file=@result.json "${api}/uploads?host=desk"`,
    ],
    ["Rank by time to first token at 16k", `curl "${api}/leaderboard?metric=ttft_s&context=16k"`],
    [
      "Freeze a view",
      `curl -H "Content-Type: application/json" \\\n  -d '{"path": "/?metric=prefill_tps"}' "${api}/snapshots"`,
    ],
    [
      "Everything into pandas",
      `import pandas as pd\n\nrows = pd.read_json("${api}/measurements?format=jsonl", lines=True)\ndecode = rows[(rows.metric == "decode_tps") & (rows.concurrency == 1)]\ndecode.pivot_table(index="model", columns="host", values="value", aggfunc="median")`,
    ],
  ];
}

function withCode(text: string): ReactNode[] {
  return text.split("`").map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece));
}

function valuesOf({ schema, required }: Parameter): string {
  const choices = Array.isArray(schema.enum) ? `One of ${schema.enum.join(", ")}.` : "";
  const fallback = schema.default === undefined || Array.isArray(schema.default) ? "" : `Default: ${schema.default}.`;
  return [required ? "Required." : "", choices, fallback].join(" ");
}

function OperationEntry({ operation }: { operation: Operation }): ReactNode {
  const { method, path, summary, access, body, response, produces } = operation;
  const parameters = parametersOf(operation).filter((parameter) => parameter.in === "query");
  const keysOf = (schema: z.ZodType | undefined): string =>
    schema instanceof z.ZodObject ? Object.keys(schema.shape).join(", ") : "";
  const facts = [
    ["JSON body", keysOf(body)],
    ["JSON answer", keysOf(response)],
    ["Other answers", produces?.join(", ")],
  ].filter(([, text]) => text);
  return (
    <details className="border-rule border-t px-4 py-2 first:border-0">
      <summary>
        <code className="mr-3 font-semibold">
          {method} {path}
        </code>{" "}
        <span className="text-muted">{summary}</span> {access === "write" && <span className="tag">writers</span>}
      </summary>
      <div className="grid grid-cols-1 gap-2 py-2">
        {facts.map(([name, text]) => (
          <p key={name}>
            {name}: <code>{text}</code>
          </p>
        ))}
        {parameters.length > 0 && (
          <Table
            label={`Parameters of ${method} ${path}`}
            rows={parameters}
            columns={[
              { key: "Parameter", cell: ({ name }) => <code>{name}</code> },
              {
                key: "Meaning",
                cell: (parameter) => (
                  <>
                    {withCode(parameter.description)} <span className="text-muted">{valuesOf(parameter)}</span>
                  </>
                ),
              },
            ]}
          />
        )}
      </div>
    </details>
  );
}

export function ApiReference({ origin }: { origin: string }): ReactNode {
  return (
    <>
      <div>
        <h1>API reference</h1>
        <p className="mt-0.5 max-w-3xl text-muted">
          Routes are under <code>/api/v1</code> and take the same query keys as the pages. Errors are{" "}
          <code>application/problem+json</code>, with the cause in <code>detail</code>. Every key's type is in{" "}
          <a className="link" href="/api/v1/openapi.json">
            openapi.json
          </a>
          .
        </p>
      </div>
      <div className="grid grid-cols-1 gap-x-4 lg:grid-cols-2">
        {examples(`${origin}/api/v1`).map(([title, code]) => (
          <Section key={title} title={title}>
            <pre className="code">{code}</pre>
          </Section>
        ))}
      </div>
      <Section title="Routes">
        <div className="panel">
          {allOperations().map(([name, operation]) => (
            <OperationEntry key={name} operation={operation} />
          ))}
        </div>
      </Section>
    </>
  );
}
