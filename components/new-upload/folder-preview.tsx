"use client";

import { type ReactNode, useMemo } from "react";
import { isWithin } from "@/lib/source/paths";
import { warningGroups } from "@/lib/source/report";
import { plural } from "@/lib/text/format";
import { FileTree } from "../folder-report/file-tree";
import { RefusedFiles, WarningGroups } from "../folder-report/problems";
import { SetupTable } from "../folder-report/setup-table";
import { RowButton, type TreeTools } from "../folder-report/tree-row";
import { Checkbox } from "../ui/form";
import { pathFrom, rootOf } from "./draft";
import { DraftFields } from "./draft-fields";
import { DraftQuestions } from "./draft-questions";
import { NamingForm } from "./naming-form";
import type { DraftPreview } from "./send-draft";
import type { ChangeDraft, UploadState } from "./use-upload";

interface PreviewProps {
  upload: UploadState;
  preview: DraftPreview;
}

function leavingOut(leftOut: string[], change: ChangeDraft): TreeTools {
  return {
    action({ path, entries }) {
      const others = leftOut.filter((place) => !isWithin(place, path));
      if (leftOut.includes(path))
        return <RowButton label="Put back" path={path} onClick={() => change(() => ({ leftOut: others }))} />;
      const counts = entries.some(({ kind }) => kind !== "left_out" && kind !== "passed_over");
      return (
        counts && (
          <RowButton label="Leave out" path={path} onClick={() => change(() => ({ leftOut: [...others, path] }))} />
        )
      );
    },
  };
}

/** A stored file has its editor on its upload's page, and a member of an archive has none of its own. */
function fieldsPanel({ upload, preview }: PreviewProps): TreeTools["panel"] {
  const { items } = upload.draft;
  const root = rootOf(items);
  const byPath = new Map(items.map((item) => [pathFrom(root, item), item]));
  return ({ path, entry }) => {
    const item = byPath.get(path);
    const result = item && preview.results.get(item.key);
    if (!entry || !result || !(result.mappable || (result.status === "readable" && entry.shape))) return undefined;
    return {
      label: result.mappable ? "Open in the mapping editor" : "How it is read",
      content: (
        <div className="grid grid-cols-1 gap-3">
          <DraftFields item={item} shape={entry.shape} upload={upload} preview={preview} />
        </div>
      ),
    };
  };
}

/** How these files stand to what is stored. */
function EarlierFolder({ upload: { draft, change }, preview: { report, results, pruned } }: PreviewProps): ReactNode {
  const { resembles, update, prune } = draft;
  const known = [...results.values()].filter(({ status, upload }) => status === "duplicate" && upload);
  const isUpdate = resembles ? update : report.id !== null;
  if (!resembles && !isUpdate && known.length === 0) return null;
  return (
    <div className="notice grid gap-1">
      {known.length > 0 && (
        <p>
          {plural(known.length, "file")} of these {known.length === 1 ? "is" : "are"}{" "}
          <a className="link" href={`/uploads/${known[0]?.upload}`} target="_blank" rel="noopener">
            already stored
          </a>
          , and will not count twice.
        </p>
      )}
      {resembles ? (
        <Checkbox
          label={`Update the stored folder “${resembles.folder}”: a changed file succeeds its earlier version`}
          checked={update}
          onChange={(checked) => change(() => ({ update: checked }))}
        />
      ) : (
        isUpdate && <p>Its project file names a stored folder, so this updates that.</p>
      )}
      {isUpdate && (
        <Checkbox
          label={`Withdraw the stored files that are no longer in it${prune ? ` (${pruned})` : ""}`}
          checked={prune}
          onChange={(checked) => change(() => ({ prune: checked }))}
        />
      )}
    </div>
  );
}

/** What needs a look lies below the setups, often out of sight. */
function NeedsAttention({ report: { questions, tree } }: Pick<DraftPreview, "report">): ReactNode {
  const refused = tree.filter(({ kind }) => kind === "refused").length;
  if (questions.length + refused === 0) return null;
  return (
    <p className="-mb-3 flex flex-wrap gap-x-5">
      {questions.length > 0 && (
        <a className="link" href="#questions">
          Answer {plural(questions.length, "question")}
        </a>
      )}
      {refused > 0 && (
        <a className="link text-bad" href="#refused">
          See why {plural(refused, "file")} cannot be read
        </a>
      )}
    </p>
  );
}

/** A folder, an archive or many files, as the one source that they are read as. */
export function FolderPreview({ upload, preview }: PreviewProps): ReactNode {
  const { report, results } = preview;
  const tools = { ...leavingOut(upload.draft.leftOut, upload.change), panel: fieldsPanel({ upload, preview }) };
  const warnings = useMemo(() => warningGroups([...results.values()]), [results]);
  return (
    <>
      <EarlierFolder upload={upload} preview={preview} />
      <NeedsAttention report={report} />
      <SetupTable
        setups={report.setups}
        setups_total={report.setups_total}
        stored={false}
        empty="No new benchmark result was found. The list of files below says what became of each."
      />
      <DraftQuestions upload={upload} preview={preview} />
      <NamingForm upload={upload} />
      <FileTree tree={report.tree} tools={tools} />
      <RefusedFiles tree={report.tree} />
      <WarningGroups groups={warnings} />
      <p className="text-[13px] text-muted">
        Names, settings, notes, figures and the paths inside the folder will be public. URLs, addresses and secrets are
        taken out. Only you and admins can open the originals.
      </p>
    </>
  );
}
