/** Which of the user's work exists nowhere but in this page. */

import { signal } from "@preact/signals";
import type { Project } from "../engine/views";
import { project } from "./project";
import { route } from "./route";

/** The project that this tab last stored on the device, while remembering is on. */
export const remembered = signal<Project | null>(null);
/** The parts that are saved. A change makes a new object, so the changed part is no longer in this set. */
const saved = new WeakSet<object>();

/** The parts that the user made: edits, pasted rows, typed tables and pinned runs. Files and links can be reopened. */
function userMade({ training, test, batch, model, experiments }: Project): object[] {
  const pasted = training?.typed ? training.parts.filter((part) => "files" in part) : [];
  const table = model && "tables" in model && !route.peek().has("table") ? [model.tables] : [];
  const edits = [training, test, batch].flatMap((data) => (data?.edits.length ? [data.edits] : []));
  return [...edits, ...pasted, ...table, ...experiments];
}

/** Call this once the work is in a project file, or the user has agreed to lose it. */
export function markSaved(work: Project): void {
  for (const part of userMade(work)) saved.add(part);
}

export const isSaved = (part: object): boolean => saved.has(part);
export const isAllSaved = (work: Project): boolean => userMade(work).every(isSaved);

addEventListener("beforeunload", (event) => {
  const kept = remembered.value ? userMade(remembered.value) : [];
  if (!userMade(project.value).every((part) => isSaved(part) || kept.includes(part))) event.preventDefault();
});
