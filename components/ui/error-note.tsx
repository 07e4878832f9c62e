import type { ReactNode } from "react";

export function ErrorNote({ error }: { error: Error | null | undefined }): ReactNode {
  return (
    error && (
      <p role="alert" className="notice bad w-full">
        {error.message}
      </p>
    )
  );
}
