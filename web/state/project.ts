/** All of the user's work as one value: what a project file holds, and what the device remembers. */

import { computed } from "@preact/signals";
import { forget, keep } from "../engine/bridge";
import type { Data, Edit, Project, Work } from "../engine/views";
import { CLOSED } from "./edits";
import { currentWork } from "./history";
import { run } from "./query";
import { fileIds, mapBatches } from "./work";

export const project = computed<Project>(() => ({ ...currentWork.value, format: "nbcore-project", version: 2 }));

export const workIn = ({ format, version, ...work }: Project): Work => work;

export const nameOf = ({ model, training }: Project): string => model?.name ?? training?.name ?? "project";

export function filesOf({ training, test, batch, putAway, model }: Work): string[] {
  const ofData = [training, test, batch, ...putAway].flatMap(fileIds);
  return [...new Set([...ofData, ...(model && "file" in model ? [model.file] : [])])];
}

/** File ids last for one visit, so a project gets others when it is stored and when it is opened. */
export function withIds(source: Project, ids: ReadonlyMap<string, string>): Project {
  // A decision may name a model file that has since been closed. Its old id could belong to another file next time.
  const renamed = (id: string) => ids.get(id) ?? CLOSED;
  const inEdit = (edit: Edit) =>
    "teaches" in edit && edit.teaches ? { ...edit, teaches: renamed(edit.teaches) } : edit;
  const inData = (data: Data): Data => ({
    ...data,
    edits: data.edits.map(inEdit),
    parts: data.parts.map((part) =>
      "files" in part ? { ...part, files: part.files.map((file) => ({ ...file, id: renamed(file.id) })) } : part,
    ),
  });
  const { training, test, model } = source;
  return {
    ...source,
    training: training && inData(training),
    test: test && inData(test),
    ...mapBatches(source, inData),
    model: model && "file" in model ? { ...model, file: renamed(model.file) } : model,
  };
}

/** Take in a stored project's files and have Python read them and bring it up to date. Nothing on the page changes. */
export async function loadProject(stored: Project, contentOf: (id: string) => Promise<Blob>): Promise<Project> {
  const ids = new Map<string, string>();
  try {
    for (const id of filesOf(stored)) ids.set(id, await keep(await contentOf(id)));
    const loaded = await run("save.upgrade", { work: {}, project: withIds(stored, ids), ids: Object.fromEntries(ids) });
    const { training, test, model, settings } = loaded;
    await run("save.check_files", { work: { training, test, model, settings } });
    return loaded;
  } catch (error) {
    for (const id of ids.values()) forget(id);
    throw error;
  }
}
