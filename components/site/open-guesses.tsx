"use client";

import { createContext, type ReactNode, use } from "react";
import { guessesSentence, type OpenGuesses } from "@/lib/results/guesses";

const GuessesContext = createContext<OpenGuesses | null>(null);

export function GuessesProvider({
  guesses,
  children,
}: {
  guesses: OpenGuesses | null;
  children: ReactNode;
}): ReactNode {
  return <GuessesContext value={guesses}>{children}</GuessesContext>;
}

/** Says how many figures are guesses, and leads to where they are confirmed. */
export function ConfirmGuesses({ count, upload }: OpenGuesses): ReactNode {
  return (
    <>
      {guessesSentence(count)}{" "}
      <a className="link" href={upload ? `/uploads/${upload}` : "/uploads"}>
        Review {count === 1 ? "it" : "them"} on {upload ? "the upload's page" : "their uploads' pages"}
      </a>
      .
    </>
  );
}

/** Why a view may be empty although results were uploaded. */
export function StoredGuesses({ className = "mt-3" }: { className?: string }): ReactNode {
  const guesses = use(GuessesContext);
  return (
    guesses && (
      <span className={`block ${className}`}>
        <ConfirmGuesses {...guesses} />
      </span>
    )
  );
}
