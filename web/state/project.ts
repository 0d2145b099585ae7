/** All of the user's work as one value: what a project file holds, and what the device remembers. */
import { batch as atOnce, computed } from "@preact/signals";
import { forget, keep } from "../engine/bridge";
import { experiments } from "./experiments";
import { labelling } from "./labelling";
import { preset } from "./presentation";
import { run } from "./query";
import { type Data, type Edit, fileIds, method, opened, settings, slots, text } from "./work";

const cells = { ...slots, model: opened, settings, preset, method, text, experiments, labelling };
type Cells = typeof cells;

/** nbcore/session/project.py checks this shape, and docs/file-formats.md describes it. */
export type Project = { [Name in keyof Cells]: Cells[Name]["value"] } & { format: string; version: number };

export const project = computed(() => {
  const values = Object.entries(cells).map(([name, cell]) => [name, cell.value]);
  return { format: "nbcore-project", version: 1, ...Object.fromEntries(values) } as Project;
});

export function setProject(next: Project): void {
  atOnce(() => {
    for (const name of Object.keys(cells) as (keyof Cells)[]) cells[name].value = next[name];
  });
}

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
    ...(typeof edit.from === "string" && { from: edit.from.replace(/^\S+/, renamed) }),
    ...(typeof edit.teaches === "string" && { teaches: renamed(edit.teaches) }),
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
