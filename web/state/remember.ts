/** "Remember on this device". Until it is switched on, nothing of the user's is stored. */

import { effect, signal } from "@preact/signals";
import { kept } from "../engine/bridge";
import type { Project } from "../engine/views";
import { startWith } from "./history";
import { enqueue } from "./intake";
import { isWork, workPairs } from "./link";
import { notice } from "./notice";
import { filesOf, loadProject, nameOf, project, withIds, workIn } from "./project";
import { run } from "./query";
import { go, route } from "./route";
import { erase, newKey, read, STORE, write } from "./store";
import { isSaved, markSaved, remembered } from "./unsaved";
import { subjectOf } from "./work";

export const remembering = signal(isSwitchedOn());
/** Why the work is not being stored. In a conflict, the device has other work, which only the user may replace. */
export const storageProblem = signal<{ message: string; isConflict: boolean } | null>(null);

/** The revision that this tab last read or wrote. */
let revision: string | undefined;
/** The stored key of each open file. */
const keys = new Map<string, string>();
/** Whether the device holds work that this tab has not been able to read yet. */
let isUnread = remembering.value;
let queue = Promise.resolve();

/** The switch is in localStorage, which can be read at once, and without creating anything. */
function isSwitchedOn(): boolean {
  try {
    return localStorage.getItem(STORE) !== null;
  } catch {
    return false;
  }
}

/** Bring back what is remembered, and only then `start` to follow the address. */
export function restore(start: () => void): void {
  if (remembering.value) enqueue("your remembered work", loadRemembered).then(start);
  else start();
}

async function loadRemembered(): Promise<boolean> {
  try {
    const { stored, files } = await read();
    if (stored) {
      const checked = await run("save.check", { project: stored.project ?? null });
      const missing = () => Promise.reject(new Error("One of its files is missing."));
      const loaded = await loadProject(checked, async (key) => files.get(key) ?? missing());
      for (const [at, id] of filesOf(loaded).entries()) keys.set(id, filesOf(checked)[at]);
      startWith(workIn(loaded));
      [revision, remembered.value] = [stored.revision, project.value];
      // An address that says nothing about the work would put the settings back to their defaults.
      if (![...route.value].some(isWork)) go(Object.fromEntries(workPairs()), true);
    } else notice.value = { kind: "error", message: "No remembered work was found. The browser may have cleared it." };
    isUnread = false;
  } catch (error) {
    const { name, message } = error as Error;
    reportConflict(
      `The work on this device was not opened. ${name === "AbortError" ? "Reload to try again." : message}`,
    );
  }
  return !isUnread;
}

function reportConflict(message: string): void {
  storageProblem.value = { message, isConflict: true };
}

/** Store the work as it is when its turn comes, so that a burst of edits makes one write. */
export function store(isForced = false): Promise<void> {
  queue = queue.then(() => (remembering.value ? storeNow(isForced) : undefined)).catch(reportFailure);
  return queue;
}

async function storeNow(isForced: boolean): Promise<void> {
  const [now, before] = [project.value, remembered.value];
  if (!isForced && (isUnread || now === before)) return;
  if (!isForced && before && wouldLoseEdits(before, now))
    return reportConflict(`This device still holds ${nameOf(before)} and your changes to it.`);
  for (const id of filesOf(now)) if (!keys.has(id)) keys.set(id, newKey());
  const contents = new Map(filesOf(now).map((id) => [keys.get(id) as string, kept(id)]));
  const next = { revision: newKey(), project: withIds(now, keys) };
  const isWritten = await write(next, contents, (found) => isForced || !found || found === revision);
  if (!remembering.value) return;
  if (!isWritten) {
    remembered.value = null;
    return reportConflict("Another tab has stored its work on this device. Reload to go on with that.");
  }
  [revision, isUnread, remembered.value, storageProblem.value] = [next.revision, false, now, null];
}

/** Whether storing `now` would overwrite unsaved edits to other data, as after opening a link or an example. */
function wouldLoseEdits(before: Project, now: Project): boolean {
  // The decisions on a batch are in the training data as well, unless the model came from a file.
  return (before.model ? (["training", "batch"] as const) : (["training"] as const)).some((slot) => {
    const [earlier, later] = [before[slot], now[slot]];
    const isOther = subjectOf({ training: earlier }) !== subjectOf({ training: later });
    return earlier?.edits.length && !isSaved(earlier.edits) && isOther && later?.edits !== earlier.edits;
  });
}

function reportFailure(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "The browser's storage is full." : "The browser does not let this page store it.";
  storageProblem.value = { message: `${cause} Download the project instead.`, isConflict: false };
}

export function switchOn(): void {
  try {
    localStorage.setItem(STORE, "on");
    storageProblem.value = null;
    remembering.value = true;
  } catch (error) {
    reportFailure(error);
  }
}

function stop(): void {
  [remembering.value, remembered.value, storageProblem.value, isUnread] = [false, null, null, false];
}

/** Delete what is stored. The page keeps its work. If deleting fails, the switch stays on and this rejects. */
export async function switchOff(): Promise<void> {
  if (!isSwitchedOn()) return stop();
  stop();
  try {
    await queue;
    await erase();
    localStorage.removeItem(STORE);
  } catch {
    remembering.value = true;
    throw new Error("The stored work could not be deleted. Clear this site's data in the browser's settings.");
  }
}

/** Delete what is stored, and load the page afresh, which also ends Python and all that it holds. */
export async function forgetEverything(): Promise<void> {
  await switchOff();
  markSaved(project.value);
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

effect(() => {
  if (remembering.value && project.value) store();
});

addEventListener("storage", () => {
  if (!remembering.value || isSwitchedOn()) return;
  stop();
  // Erase again, in case this tab wrote after the other tab had erased.
  queue = queue.then(erase).catch(reportFailure);
  storageProblem.value = { message: "Remembering was switched off in another tab.", isConflict: false };
});
