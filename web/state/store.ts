/** The browser's storage: one project, and its files apart from it, so that an edit does not write them again. */
import { deleteDB, type IDBPObjectStore, openDB } from "idb";
import type { Project } from "../engine/views";

/** Labs in different folders of one site don't share their work. */
export const STORE = `naive-bayes-lab ${new URL(".", location.href).pathname}`;
const STORES = ["work", "files"];

interface Stored {
  /** New with each write, so that a tab can tell when another has written. */
  revision: string;
  project: Project;
}

export const newKey = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

type Store = IDBPObjectStore<unknown, string[], string, "readwrite">;

/** One transaction: all of `act` happens, or none. No connection stays open, so that nothing holds up `erase`. */
async function transact<T>(mode: IDBTransactionMode, act: (work: Store, files: Store) => Promise<T>): Promise<T> {
  const database = await openDB(STORE, 1, {
    upgrade(created) {
      for (const name of STORES) created.createObjectStore(name);
    },
  });
  try {
    const transaction = database.transaction(STORES, mode);
    const [work, files] = STORES.map((name) => transaction.objectStore(name) as Store);
    const acted = act(work, files).catch((error) => {
      // A request that throws before it starts does not abort its transaction.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([acted, transaction.done]))[0];
  } finally {
    database.close();
  }
}

export function read(): Promise<{ stored?: Stored; files: Map<IDBValidKey, Blob> }> {
  return transact("readonly", async (work, files) => {
    const [keys, contents] = [await files.getAllKeys(), await files.getAll()];
    return { stored: await work.get("project"), files: new Map(keys.map((key, at) => [key, contents[at]])) };
  });
}

/** Store a project, if `mayReplace` agrees about the revision that is there. Says whether it did. */
export function write(
  stored: Stored,
  contents: ReadonlyMap<IDBValidKey, Blob>,
  mayReplace: (revision?: string) => boolean,
): Promise<boolean> {
  return transact("readwrite", async (work, files) => {
    if (!mayReplace((await work.get("project"))?.revision)) return false;
    const present = await files.getAllKeys();
    for (const key of present) if (!contents.has(key)) await files.delete(key);
    for (const [key, content] of contents) if (!present.includes(key)) await files.put(content, key);
    await work.put(stored, "project");
    return true;
  });
}

export const erase = (): Promise<void> => deleteDB(STORE);
