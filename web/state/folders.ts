/** Folders: getting their files out of a drop, and packing them into one. */
import { createTarPacker } from "modern-tar";
import { report } from "./notice";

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

/** Many files as one tar archive, so that requests name one file and not 50,000. They are read on demand. */
export function tar(files: readonly File[]): ReadableStream<Uint8Array> {
  const { readable, controller } = createTarPacker();
  async function pack() {
    for (const file of files) await file.stream().pipeTo(controller.add({ name: pathOf(file), size: file.size }));
    controller.finalize();
  }
  pack().catch(controller.error);
  return readable;
}
