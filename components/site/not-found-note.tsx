import type { ReactNode } from "react";
import { Empty } from "../ui/empty";

export function NotFoundNote(): ReactNode {
  return (
    <>
      <h1>Not found</h1>
      <Empty title="There is nothing at this address.">
        The link may be mistyped, or its results withdrawn. Look in the{" "}
        <a className="link" href="/">
          leaderboard
        </a>{" "}
        or among the{" "}
        <a className="link" href="/uploads">
          uploads
        </a>
        .
      </Empty>
    </>
  );
}
