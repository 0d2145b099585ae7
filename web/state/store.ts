/** The browser's storage: one project, and its files apart from it, so that an edit does not write them again. */
import type { Project } from "./project";

/** Labs in different folders of one site don't share their work. */
export const STORE = `naive-bayes-lab ${new URL(".", location.href).pathname}`;

export interface Stored {
  /** New with each write, so that a tab can tell when another has written. */
  revision: string;
  project: Project;
}

export const newKey = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

const outcome = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** All of it happens, or none. No connection stays open, so that nothing holds up `erase`. */
async function transact<T>(mode: IDBTransactionMode, act: (work: IDBObjectStore, files: IDBObjectStore) => Promise<T>) {
  const request = indexedDB.open(STORE, 1);
  request.onupgradeneeded = () => {
    for (const name of ["work", "files"]) request.result.createObjectStore(name);
  };
  const database = await outcome(request);
  try {
    const transaction = database.transaction(["work", "files"], mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const acted = act(transaction.objectStore("work"), transaction.objectStore("files")).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([acted, committed]))[0];
  } finally {
    database.close();
  }
}

export function read(): Promise<{ stored?: Stored; files: Map<IDBValidKey, Blob> }> {
  return transact("readonly", async (work, files) => {
    const [keys, contents] = [await outcome(files.getAllKeys()), await outcome(files.getAll())];
    return { stored: await outcome(work.get("project")), files: new Map(keys.map((key, at) => [key, contents[at]])) };
  });
}

/** Store a project, if `mayReplace` agrees about the revision that is there. Says whether it did. */
export function write(
  stored: Stored,
  contents: ReadonlyMap<IDBValidKey, Blob>,
  mayReplace: (revision?: string) => boolean,
): Promise<boolean> {
  return transact("readwrite", async (work, files) => {
    if (!mayReplace((await outcome(work.get("project")))?.revision)) return false;
    const present = await outcome(files.getAllKeys());
    for (const key of present) if (!contents.has(key)) files.delete(key);
    for (const [key, content] of contents) if (!present.includes(key)) files.put(content, key);
    work.put(stored, "project");
    return true;
  });
}

export async function erase(): Promise<void> {
  await outcome(indexedDB.deleteDatabase(STORE));
}
