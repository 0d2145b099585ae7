/** All of the user's work as one value: what a project file holds, and what the device remembers. */

import { computed } from "@preact/signals";
import { forget, keep } from "../engine/bridge";
import type { Data, Edit, Project, Work } from "../engine/views";
import { currentWork } from "./history";
import { run } from "./query";
import { fileIds } from "./work";

export const project = computed<Project>(() => ({ ...currentWork.value, format: "nbcore-project", version: 1 }));

export const workIn = ({ format, version, ...work }: Project): Work => work;

export const nameOf = ({ model, training }: Project): string => model?.name ?? training?.name ?? "project";

export function filesOf({ training, test, batch, model }: Project): string[] {
  return [...new Set([...[training, test, batch].flatMap(fileIds), ...(model && "file" in model ? [model.file] : [])])];
}

/** File ids last for one visit, so a project gets others when it is stored and when it is opened. */
export function withIds(source: Project, ids: ReadonlyMap<string, string>): Project {
  // A decision may name a file that has since been closed. Its old id could belong to another file next time.
  const renamed = (id: string) => ids.get(id) ?? "closed";
  const inEdit = (edit: Edit) => ({
    ...edit,
    ...("from" in edit && edit.from && { from: edit.from.replace(/^\S+/, renamed) }),
    ...("teaches" in edit && edit.teaches && { teaches: renamed(edit.teaches) }),
  });
  const inData = (data: Data | null) =>
    data && {
      ...data,
      edits: data.edits.map(inEdit),
      parts: data.parts.map((part) =>
        "files" in part ? { ...part, files: part.files.map((file) => ({ ...file, id: renamed(file.id) })) } : part,
      ),
    };
  const { training, test, batch, model } = source;
  return {
    ...source,
    training: inData(training),
    test: inData(test),
    batch: inData(batch),
    model: model && "file" in model ? { ...model, file: renamed(model.file) } : model,
  };
}

/** Take in a stored project's files and have Python read them. Nothing on the page changes. */
export async function loadProject(stored: Project, contentOf: (id: string) => Promise<Blob>): Promise<Project> {
  const ids = new Map<string, string>();
  try {
    for (const id of filesOf(stored)) ids.set(id, await keep(await contentOf(id)));
    const loaded = withIds(stored, ids);
    const { training, test, model, settings } = loaded;
    await run("save.check_files", { work: { training, test, model, settings } });
    return loaded;
  } catch (error) {
    for (const id of ids.values()) forget(id);
    throw error;
  }
}
