/** Model files and project files, out of the page and back in. */

import { forget } from "../engine/bridge";
import { downloadView, stem } from "./download";
import { idleMessage } from "./files";
import { change } from "./history";
import { madeIn } from "./made";
import { tell } from "./notice";
import { filesOf, loadProject, nameOf, project, withIds, workIn } from "./project";
import { run } from "./query";
import { go, panel, tab } from "./route";
import { markSaved } from "./unsaved";
import { modelWork, opened } from "./work";

export function downloadModel(): Promise<boolean> {
  return downloadView("save.model", { work: modelWork.value }, `${stem(nameOf(project.value))}.nb.json`);
}

export async function downloadProject(): Promise<boolean> {
  const now = project.value;
  const numbers = new Map(filesOf(now).map((id, at) => [id, String(at + 1)]));
  const files = Object.fromEntries([...numbers].map(([id, number]) => [number, id]));
  const name = `${stem(nameOf(now))}.nbproject`;
  const done = await downloadView("save.pack", { project: withIds(now, numbers), files }, name);
  if (done) markSaved(workIn(now));
  return done;
}

/** Open a file that is already kept. If it can't be opened, this rejects and nothing has changed. */
export async function openSaved(kind: "model" | "project", file: string, name: string): Promise<boolean> {
  const done = await (kind === "model" ? openModel(file, name) : openProject(file, name));
  if (done && panel.value === "save") panel.value = null;
  if (done && tab.value === "data" && opened.value) go({ tab: null });
  return done;
}

async function openModel(file: string, name: string): Promise<boolean> {
  const model = { name, file };
  await run("save.check_files", { work: { model } });
  change(`Open ${name}`, { model });
  tell(`Opened the model ${name}. It keeps the settings that it was saved with. ${idleMessage(project.value)}`);
  return true;
}

async function openProject(file: string, name: string): Promise<boolean> {
  const unpack = async (id: string) => new Blob([await run("save.unpack", { file, name: id })]);
  const next = await loadProject(await run("save.manifest", { file }), unpack);
  forget(file);
  const replaced = madeIn(project.value) && nameOf(project.value);
  markSaved(workIn(next));
  change(`Open ${name}`, workIn(next));
  tell(`Opened the project ${name}${replaced ? `, in place of your work on ${replaced}` : ""}.`);
  return true;
}
