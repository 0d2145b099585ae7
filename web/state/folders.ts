/** Folders: getting their files out of a drop, and packing them into one. */
import { report } from "./notice";

const BLOCK = 512;

export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

/** Hand over what was dropped, with each file in a folder named by its path. */
export function takeDrop(event: DragEvent, onFiles: (files: File[]) => void): void {
  // The items are only readable until this handler returns.
  const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  Promise.all(found)
    .then((files) => {
      if (!files.flat().length) throw new Error("That folder is empty. Choose one that has a folder for each class.");
      onFiles(files.flat());
    })
    .catch(report);
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((found, failed) => (entry as FileSystemFileEntry).file(found, failed));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((found, failed) => reader.readEntries(found, failed));
    if (!entries.length) return files.flat();
    files.push(...(await Promise.all(entries.map(filesIn))));
  }
}

/** Many files as one tar archive, so that requests name one file and not 50,000. */
export function tar(files: readonly File[]): Blob {
  const parts = files.flatMap((file) => {
    const path = new Blob([pathOf(file)]);
    // GNU tar's "L" entry holds the next entry's name, at any length and in any script.
    return [...entry("L", path), ...entry("0", file)];
  });
  return new Blob([...parts, new Uint8Array(2 * BLOCK)]);
}

function entry(type: string, content: Blob): BlobPart[] {
  const header = new Uint8Array(BLOCK);
  const write = (at: number, text: string) => new TextEncoder().encodeInto(text, header.subarray(at));
  write(0, "file");
  write(124, content.size.toString(8));
  write(148, `        ${type}`);
  write(257, "ustar  ");
  write(148, header.reduce((sum, byte) => sum + byte).toString(8));
  return [header, content, new Uint8Array(-content.size & (BLOCK - 1))];
}
