/** "Remember on this device". Until it is switched on, nothing of the user's is stored. */
import { effect, signal } from "@preact/signals";
import { kept } from "../engine/bridge";
import { run } from "./activity";
import { isWork, workPairs } from "./address";
import { inTurn } from "./intake";
import { notice } from "./notice";
import { adopt, filesOf, nameOf, type Project, project, revive, withIds } from "./project";
import { go, route } from "./route";
import { erase, newKey, read, STORE, write } from "./store";
import { isSettled, remembered, settle } from "./unsaved";
import { subjectOf } from "./work";

export const remembering = signal(isSwitchedOn());
/** Why the work is not being kept. If `isHeld`, the device holds other work, which only the user may replace. */
export const trouble = signal<{ message: string; isHeld: boolean } | null>(null);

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
  if (remembering.value) inTurn("your remembered work", recall).then(start);
  else start();
}

async function recall(): Promise<boolean> {
  try {
    const { stored, files } = await read();
    if (stored) {
      const checked = await run<Project>("save.check", { project: stored.project ?? null });
      const missing = () => Promise.reject(new Error("One of its files is missing."));
      const revived = await revive(checked, async (key) => files.get(key) ?? missing());
      for (const [at, id] of filesOf(revived).entries()) keys.set(id, filesOf(checked)[at]);
      adopt(revived);
      [revision, remembered.value] = [stored.revision, project.value];
      // An address that says nothing about the work would put the settings back to their defaults.
      if (![...route.value].some(isWork)) go(Object.fromEntries(workPairs()), true);
    } else notice.value = { kind: "error", message: "No remembered work was found. The browser may have cleared it." };
    isUnread = false;
  } catch (error) {
    const { name, message } = error as Error;
    hold(`The work on this device was not opened. ${name === "AbortError" ? "Reload to try again." : message}`);
  }
  return !isUnread;
}

function hold(message: string): void {
  trouble.value = { message, isHeld: true };
}

/** Store the work as it is when its turn comes, so that a burst of edits makes one write. */
export function store(isForced = false): Promise<void> {
  queue = queue.then(() => (remembering.value ? storeNow(isForced) : undefined)).catch(explain);
  return queue;
}

async function storeNow(isForced: boolean): Promise<void> {
  const [now, before] = [project.value, remembered.value];
  if (!isForced && (isUnread || now === before)) return;
  if (!isForced && before && wouldLoseEdits(before, now))
    return hold(`This device still holds ${nameOf(before)} and your changes to it.`);
  for (const id of filesOf(now)) if (!keys.has(id)) keys.set(id, newKey());
  const contents = new Map(filesOf(now).map((id) => [keys.get(id) as string, kept(id)]));
  const next = { revision: newKey(), project: withIds(now, keys) };
  const isWritten = await write(next, contents, (found) => isForced || !found || found === revision);
  if (!remembering.value) return;
  if (!isWritten) {
    remembered.value = null;
    return hold("Another tab has stored its work on this device. Reload to go on with that.");
  }
  [revision, isUnread, remembered.value, trouble.value] = [next.revision, false, now, null];
}

/** A link or one click can put other data on the page, and that must not cost a day's reviewing. */
function wouldLoseEdits(before: Project, now: Project): boolean {
  // The decisions on a batch are in the training data as well, unless the model came from a file.
  return (before.model ? (["training", "batch"] as const) : (["training"] as const)).some((slot) => {
    const [earlier, later] = [before[slot], now[slot]];
    const isOther = subjectOf({ training: earlier }) !== subjectOf({ training: later });
    return earlier?.edits.length && !isSettled(earlier.edits) && isOther && later?.edits !== earlier.edits;
  });
}

function explain(error: unknown): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "The browser's storage is full." : "The browser does not let this page store it.";
  trouble.value = { message: `${cause} Download the project instead.`, isHeld: false };
}

export function switchOn(): void {
  try {
    localStorage.setItem(STORE, "on");
    trouble.value = null;
    remembering.value = true;
  } catch (error) {
    explain(error);
  }
}

function stop(): void {
  [remembering.value, remembered.value, trouble.value, isUnread] = [false, null, null, false];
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
  settle(project.value);
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

effect(() => {
  if (remembering.value && project.value) store();
});

addEventListener("storage", () => {
  if (!remembering.value || isSwitchedOn()) return;
  stop();
  // A write from this tab may have come after the other's deletion.
  queue = queue.then(erase).catch(explain);
  trouble.value = { message: "Remembering was switched off in another tab.", isHeld: false };
});
