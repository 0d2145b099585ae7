/** How data gets in. It is read first and put in its slot only if that works, so a bad file changes nothing. */
import { batch as atOnce, computed, signal } from "@preact/signals";
import { type Example, fetchAsset, fileName, site } from "../engine/assets";
import { forget, keep } from "../engine/bridge";
import { run } from "./activity";
import { notice, report } from "./notice";
import { go } from "./route";
import { batch, type Data, fileIds, opened, type Settings, settings, slots, test, text, training } from "./work";

export type Use = "replace" | "add" | "test" | "batch";

/** The name of the data that is being read. */
export const arriving = signal<string | null>(null);
/** Data that has been read, and waits for the user to say what it is for. */
export const undecided = signal<Data | null>(null);

export const example = computed(() => site.examples.find(({ id }) => id === training.value?.example));
/** Whether replacing the training data would put something of the user's out of sight. */
export const hasOwnData = computed(() => !!training.value && (!example.value || training.value.edits.length > 0));

let latest = 0;

/** Take a file, or a folder's files. With no `use`, the first data trains, and for any more the user is asked. */
export async function takeFiles(files: readonly File[], use?: Use, typed = false): Promise<boolean> {
  const paths = files.map((file) => file.webkitRelativePath || file.name);
  const name = paths.length === 1 || paths[0].includes("/") ? paths[0].split("/")[0] : `${paths.length} files`;
  const turn = ++latest;
  let data: Data | undefined;
  arriving.value = name;
  notice.value = null;
  try {
    const ids = await Promise.all(files.map(keep));
    data = { name, typed, edits: [], parts: [{ files: ids.map((id, at) => ({ id, name: paths[at] })), options: {} }] };
    await run("overview.data", { work: { training: data } });
    if (use || !hasOwnData.value) place(data, use ?? "replace");
    else undecided.value = data;
    return true;
  } catch (error) {
    fileIds(data).forEach(forget);
    report(error);
    return false;
  } finally {
    if (turn === latest) arriving.value = null;
  }
}

export const takeText = (pasted: string, use?: Use): Promise<boolean> =>
  takeFiles([new File([pasted], "Typed rows")], use, true);

export function place(data: Data, use: Use): void {
  const current = training.value;
  undecided.value = null;
  if (use === "test") test.value = data;
  else if (use === "add" && current) {
    const { example: _, ...rest } = current;
    const typed = current.typed && data.typed;
    training.value = {
      ...rest,
      typed,
      name: `${current.name} + ${data.name}`,
      parts: [...current.parts, ...data.parts],
    };
  } else if (use === "batch") {
    batch.value = data;
    go({ tab: "label" });
  } else replace(data);
}

export async function openExample(chosen: Example, startWith?: Settings): Promise<void> {
  const turn = ++latest;
  try {
    const files = [{ id: await keep(await fetchAsset(chosen.file)), name: fileName(chosen.file) }];
    // The user's own choice, made during the download, wins.
    if (turn !== latest && training.value) return;
    const parts = [{ files, options: { encoding: "utf-8" } }];
    replace({ name: chosen.title, example: chosen.id, edits: [], parts }, chosen, startWith);
  } catch (error) {
    report(error);
  }
}

/** Nothing of the earlier data lingers, but if it was the user's own, the notice can bring it all back. */
function replace(data: Data, chosen?: Example, startWith?: Settings): void {
  const [earlier, wasOwn, left] = [training.value, hasOwnData.value, example.value];
  const restore = snapshot();
  const instead = (title: string, use: Use) => ({
    title,
    run() {
      restore();
      place(data, use);
    },
  });
  atOnce(() => {
    // An example brings its own settings, and takes them away again.
    const leftBehind = Object.entries(settings.value).filter(([name, value]) => left?.settings?.[name] !== value);
    settings.value = startWith ?? { ...Object.fromEntries(leftBehind), ...(chosen?.settings as Settings) };
    const typedAhead = !wasOwn && text.value && !site.examples.some(({ samples }) => samples.includes(text.value));
    if (!typedAhead || (chosen && earlier))
      text.value = chosen?.samples.find((s) => s === text.value) ?? chosen?.samples[0] ?? "";
    training.value = data;
    opened.value = null;
    if (wasOwn || chosen) test.value = null;
    if (wasOwn) batch.value = null;
    if (!earlier || !wasOwn) return;
    const others = [instead("Add it instead", "add"), instead("Test on it", "test"), instead("Classify it", "batch")];
    notice.value = {
      kind: "info",
      message: `${data.name} has replaced ${earlier.name}.`,
      actions: [{ title: "Undo", run: restore }, ...(chosen ? [] : others)],
    };
  });
}

function snapshot(): () => void {
  const saved = [...Object.values(slots), settings, opened, text].map((cell) => [cell, cell.value] as const);
  return () =>
    atOnce(() => {
      for (const [cell, value] of saved) cell.value = value as never;
    });
}
