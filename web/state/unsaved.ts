/** Which of the user's work exists nowhere but in this page. */
import { signal } from "@preact/signals";
import { type Project, project } from "./project";
import { route } from "./route";

/** What the device holds of this page's work, while it remembers. */
export const remembered = signal<Project | null>(null);
/** Values are replaced and never changed, so one that was saved stays saved. */
const settled = new WeakSet<object>();

/** What took effort to make. A file that was only opened is still on its disk, and a link's table is in the link. */
function efforts({ training, test, batch, model, experiments }: Project): object[] {
  const pasted = training?.typed ? training.parts.filter((part) => "files" in part) : [];
  const table = model && "tables" in model && !route.peek().has("table") ? [model.tables] : [];
  const edits = [training, test, batch].flatMap((data) => (data?.edits.length ? [data.edits] : []));
  return [...edits, ...pasted, ...table, ...experiments];
}

/** This work is in a project file, or the user has agreed to lose it. */
export function settle(work: Project): void {
  for (const effort of efforts(work)) settled.add(effort);
}

export const isSettled = (effort: object): boolean => settled.has(effort);
export const isInAFile = (work: Project): boolean => efforts(work).every(isSettled);

addEventListener("beforeunload", (event) => {
  const kept = remembered.value ? efforts(remembered.value) : [];
  if (!efforts(project.value).every((effort) => isSettled(effort) || kept.includes(effort))) event.preventDefault();
});
