import { readdirSync } from "node:fs";
import type { Db } from "@/db/connection";
import { packagePath } from "@/db/locations";
import { writeWhenFree } from "@/db/transactions";
import { changeHost } from "@/db/write/edits";
import { LOCAL_WRITER } from "@/lib/access/writer";
import { upload } from "./upload";

/** What the host summary does not say but its authors do, carried as a user's corrections would be. */
const HARDWARE_OF_HOST = {
  "m5-mbp": "Apple M5 Max",
  spark: "NVIDIA GB10 (DGX Spark)",
  "strix-halo": "AMD Ryzen AI Max+ 395 (Strix Halo)",
  tower2: "NVIDIA RTX PRO 6000",
};

/** Adds the example files that are not stored yet, each as an upload of its own. */
export async function addExamples(db: Db): Promise<void> {
  for (const name of readdirSync(packagePath("examples")).filter((file) => !file.endsWith(".md"))) {
    const result = await upload(db, {
      files: [{ name, path: packagePath("examples", name) }],
      writer: LOCAL_WRITER,
      example: true,
    });
    if (result.duplicate || name !== "host-summary.json") continue;
    await writeWhenFree(db, () => {
      for (const [host, hardware] of Object.entries(HARDWARE_OF_HOST))
        changeHost(db, LOCAL_WRITER, `example~${host}`, { hardware });
    });
  }
}
