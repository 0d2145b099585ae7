/**
 * Freeing files: the worker keeps those that the present work names, and the page those that the history names.
 * A file that has never been in the history, such as a lesson's or one that is being read, is left to its owner.
 */
import { effect } from "@preact/signals";
import { forget, unload } from "../engine/bridge";
import type { Work } from "../engine/views";
import { currentWork, reachableWork } from "./history";
import { filesOf } from "./project";

/** Every keystroke changes the history, so each of its steps is searched only once. */
const filesByWork = new WeakMap<Work, string[]>();

function filesIn(work: Work): string[] {
  const ids = filesByWork.get(work) ?? filesOf(work);
  filesByWork.set(work, ids);
  return ids;
}

let before = { present: [] as string[], reachable: new Set<string>() };

effect(() => {
  const present = filesIn(currentWork.value);
  const reachable = new Set(reachableWork.value.flatMap(filesIn));
  for (const id of before.reachable) if (!reachable.has(id)) forget(id);
  // Only when the files in use change, or one that requests merely mention would be sent again at each keystroke.
  if (present.join() !== before.present.join()) unload([...reachable].filter((id) => !present.includes(id)));
  before = { present, reachable };
});
