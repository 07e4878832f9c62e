import { createInterface } from "node:readline";

/**
 * The address that a starting `inferboard serve` prints. Next may print lines of its own first.
 * @param {{ stdout: NodeJS.ReadableStream }} server
 */
export async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const address = /^Inferboard is at (\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("The server did not start.");
}
