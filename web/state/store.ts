/**
 * The browser's storage: records of work, and their files apart from them, so that an edit does not write those again.
 * A record never changes. Later work gets a new key, so no tab can write over what another has stored.
 */
import { deleteDB, type IDBPObjectStore, openDB } from "idb";
import type { Project } from "../engine/views";

/** Labs in different folders of one site don't share their work. */
export const STORE = `naive-bayes-lab ${new URL(".", location.href).pathname}`;
const STORES = ["work", "files"];
/** A page that knows only version 1 would delete the other records' files. It cannot open a later version. */
const VERSION = 2;

export interface Stored {
  key: string;
  time: number;
  project: Project;
  /** What the user made in it, in words. */
  summary: string;
  files: IDBValidKey[];
}

type Store = IDBPObjectStore<unknown, string[], string, "readwrite" | "versionchange">;

/** Version 1 held one project, under the key "project", and all the files were its own. */
async function upgradeRecord(work: Store, files: Store): Promise<void> {
  const [key, found] = ["project", await work.get("project")];
  if (!found) return;
  const record: Stored = {
    key,
    time: Date.now(),
    project: found.project,
    summary: "",
    files: await files.getAllKeys(),
  };
  await work.put(record, key);
}

/** One transaction: all of `act` happens, or none. No connection stays open, so that nothing holds up `erase`. */
async function transact<T>(mode: IDBTransactionMode, act: (work: Store, files: Store) => Promise<T>): Promise<T> {
  const database = await openDB(STORE, VERSION, {
    upgrade(created, earlier, _, transaction) {
      if (earlier) upgradeRecord(transaction.objectStore(STORES[0]), transaction.objectStore(STORES[1]));
      else for (const name of STORES) created.createObjectStore(name);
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

export const readKeys = (): Promise<IDBValidKey[]> => transact("readonly", (work) => work.getAllKeys());

const newestFirst = (records: Stored[]) => records.sort((a, b) => b.time - a.time);

export const readAll = (): Promise<Stored[]> => transact("readonly", async (work) => newestFirst(await work.getAll()));

/** The record with this key, or else the newest, with its files. */
export function read(key: string | null): Promise<{ record: Stored; contents: Map<IDBValidKey, Blob> } | undefined> {
  return transact("readonly", async (work, files) => {
    const record: Stored | undefined = (key && (await work.get(key))) || newestFirst(await work.getAll())[0];
    const contents = new Map<IDBValidKey, Blob>();
    for (const file of record?.files ?? []) contents.set(file, await files.get(file));
    return record && { record, contents };
  });
}

/** Add some records and remove others. A file is stored once, and goes when no record names it. */
export function write(added: Stored[], contents: ReadonlyMap<IDBValidKey, Blob>, removed: string[]): Promise<void> {
  return transact("readwrite", async (work, files) => {
    for (const key of removed) await work.delete(key);
    const records: Stored[] = [...(await work.getAll()), ...added];
    const [named, present] = [records.flatMap((record) => record.files), await files.getAllKeys()];
    for (const key of present) if (!named.includes(key)) await files.delete(key);
    for (const [key, content] of contents) if (!present.includes(key)) await files.put(content, key);
    for (const record of added) await work.put(record, record.key);
  });
}

export const erase = (): Promise<void> => deleteDB(STORE);
