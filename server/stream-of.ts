import { isRefusal } from "@/lib/api/refusal";
import { explainFailure } from "./health";

/**
 * A response's body. A header and the first rows are made at once, so that a failure there is answered with its cause.
 * After that, all that can be done is to cut the connection.
 */
export async function streamOf(chunks: AsyncGenerator<Uint8Array>, request: Request): Promise<ReadableStream | null> {
  const ready = [await chunks.next(), await chunks.next()];
  const close = async (): Promise<void> => void (await chunks.return(undefined));
  // A body that is never sent must hold nothing open.
  if (request.method === "HEAD" || request.signal.aborted) return close().then(() => null);
  request.signal.addEventListener("abort", close);
  return new ReadableStream({
    async pull(controller) {
      try {
        const { done, value } = ready.shift() ?? (await chunks.next());
        // Closed for a client that has gone, the rows are not at their end.
        request.signal.throwIfAborted();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        // Next logs the stack of any error but an abort.
        const isExplained = request.signal.aborted || isRefusal(explainFailure(error));
        controller.error(isExplained ? AbortSignal.abort().reason : error);
      }
    },
    cancel: close,
  });
}
