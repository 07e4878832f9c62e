import type { ReactNode } from "react";
import type { Mappings } from "@/lib/api/mappings";
import { Empty } from "../ui/empty";
import { Pager } from "../ui/pager";
import { MappingCard } from "./mapping-card";

/** `data` is null for someone who has not signed in. */
export function MappingList({ data }: { data: Mappings | null }): ReactNode {
  return (
    <>
      <div>
        <h1>Mappings</h1>
        <p className="mt-0.5 max-w-3xl text-muted">
          A mapping says what the fields in one script's files mean. It holds for its owner's files, and is offered to
          others as a guess. A shared one holds for everyone who has none of their own.
        </p>
      </div>
      {!data && (
        <Empty title="Seeing mappings takes a token.">
          <a className="link" href="/sign-in?next=/mappings">
            Sign in
          </a>{" "}
          with one from whoever runs this server.
        </Empty>
      )}
      {data?.total === 0 && (
        <Empty title="There are no mappings yet.">
          <a className="link" href="/upload">
            Upload
          </a>{" "}
          a file from your own script, and confirm or correct how it is read.
        </Empty>
      )}
      {data?.rows.map((row) => (
        <MappingCard key={row.id} stored={row} />
      ))}
      {data && <Pager path="/mappings" params={new URLSearchParams({ limit: String(data.limit) })} page={data} />}
    </>
  );
}
