import type { Db } from "@/db/connection";
import { writeAlone } from "@/db/transactions";
import type { UploadResult } from "@/lib/api/uploads";
import type { OnFile } from "./rebuild-source";
import { identify, type UploadJob } from "./upload/identify";
import { type Plan, planOf } from "./upload/plan";
import { preview } from "./upload/preview";
import { refuseSecondExport, withExportsSplit } from "./upload/split-exports";
import { store } from "./upload/store";

/** Reads an upload as a part of its source, and stores what is new in one transaction. A refused file does not stop the others. */
export function upload(db: Db, job: UploadJob, onFile?: OnFile): Promise<UploadResult> {
  return withExportsSplit(job.files, async (files) => {
    const received = await identify({ ...job, files });
    const checkedPlan = (): Plan => {
      const plan = planOf(db, received);
      refuseSecondExport(plan);
      return plan;
    };
    return job.dry_run
      ? preview(db, checkedPlan(), { onFile })
      : writeAlone(db, () => store(db, checkedPlan(), onFile));
  });
}
