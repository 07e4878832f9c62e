import { isHidden } from "@/lib/source/paths";

export interface PickedFile {
  file: File;
  /** With the name of the folder that was picked, if it came in one. */
  path: string;
}

export function singleFiles(files: Iterable<File>): PickedFile[] {
  return [...files].map((file) => ({ file, path: file.name }));
}

/** Only what lies in the picked folder can be hidden: a `.benchmarks` folder itself is meant. */
function isHiddenInside(path: string): boolean {
  return path.includes("/") && isHidden(path.slice(path.indexOf("/") + 1));
}

async function filesIn(entry: FileSystemEntry, path: string): Promise<PickedFile[]> {
  if (isHiddenInside(entry.isFile ? path : `${path}/`)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    ).catch(() => {
      throw new Error(`The browser cannot open ${path}. Check that it exists and may be read, and try again.`);
    });
    return [{ file, path }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const batches: PickedFile[][] = [];
  // A folder's entries come in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return batches.flat();
    batches.push(...(await Promise.all(batch.map((child) => filesIn(child, `${path}/${child.name}`)))));
  }
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return singleFiles(files);
  return (await Promise.all(entries.map((entry) => filesIn(entry, entry.name)))).flat();
}

export function chosenFiles(files: Iterable<File>): PickedFile[] {
  return [...files]
    .map((file) => ({ file, path: file.webkitRelativePath || file.name }))
    .filter(({ path }) => !isHiddenInside(path));
}
