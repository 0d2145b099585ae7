/** How data gets in. It is read first and put in its slot only if that works, so a bad file changes nothing. */
import { batch as atOnce, computed, effect, signal } from "@preact/signals";
import { type Example, fetchAsset, fileName, site } from "../engine/assets";
import { forget, keep } from "../engine/bridge";
import { plural } from "../widgets/format";
import { run } from "./activity";
import { pathOf, tar } from "./folders";
import { type Notice, notice, report } from "./notice";
import { go, tab } from "./route";
import { type Kind, openSaved } from "./saved";
import { batch, type Data, type FilePart, opened, type Settings, settings, slots, test, text, training } from "./work";

export type Options = FilePart["options"];
type Action = NonNullable<Notice["actions"]>[number];
type Arrival = Record<"doubt" | "remark", string | null>;
export type Use = "replace" | "add" | "test" | "batch";

/** The name of the data that is being read. */
export const arriving = signal<string | null>(null);
/** Data that has been read, and waits for the user to say what it is for. */
export const undecided = signal<Data | null>(null);

/** A file that was refused, while the user chooses how to read it. */
export const unclear = signal<{ name: string; doubt: string; retry: (options: Options) => void } | null>(null);

export const example = computed(() => site.examples.find(({ id }) => id === training.value?.example));
/** Whether replacing the training data would put something of the user's out of sight. */
export const hasOwnData = computed(() => !!training.value && (!example.value || training.value.edits.length > 0));

/** Whether there is data or a model that the user could not get back by choosing an example. */
export const hasOwnWork = computed(() => hasOwnData.value || opened.value !== null);

let latest = 0;
let queue = Promise.resolve(true);
let undoReplacing: Action | undefined;

// Once the new data has been edited, going back to the old would lose that work.
effect(() => {
  const offered = notice.value?.actions?.some((action) => action === undoReplacing);
  if (offered && training.value?.edits.length) notice.value = null;
});

/** Take a file, or a folder's files. With no `use`, the first data trains, and for any more the user is asked. */
export function takeFiles(files: readonly File[], use?: Use, typed = false, options: Options = {}): Promise<boolean> {
  const paths = files.map(pathOf);
  const name = paths.length === 1 || paths[0].includes("/") ? paths[0].split("/")[0] : `${paths.length} files`;
  notice.value = null;
  async function take() {
    let id: string | undefined;
    try {
      await run("data.admit", { size: files.reduce((size, file) => size + file.size, 0) });
      id = await keep(files.length === 1 ? files[0] : tar(files));
      const kind = files.length === 1 && (await run<Kind | null>("save.kind", { file: id, name }));
      if (kind) return await openSaved(kind, id, name);
      const data = {
        name,
        typed,
        edits: [],
        parts: [{ files: [{ id, name: files.length === 1 ? paths[0] : name }], options, typed }],
      };
      const { doubt, remark } = await run<Arrival>("data.arrive", { work: { batch: data }, slot: "batch" });
      if (doubt) {
        const choose = () => {
          unclear.value = { name, doubt, retry: (chosen) => takeFiles(files, use, typed, chosen) };
        };
        notice.value = { kind: "error", message: doubt, actions: [{ title: "Choose how to read it", run: choose }] };
        forget(id);
      } else if (use || !hasOwnWork.value) {
        if (!(await place(data, use ?? "replace"))) return false;
        if (remark && use !== "batch" && tab.value !== "data") mention(`${name}: ${remark}`);
      } else undecided.value = data;
      return !doubt;
    } catch (error) {
      if (id) forget(id);
      report(error);
      return false;
    }
  }
  return inTurn(name, take);
}

/** One at a time, so that a small file can't overtake a large one that was chosen first. */
export function inTurn(name: string, take: () => Promise<boolean>): Promise<boolean> {
  const turn = ++latest;
  arriving.value = name;
  queue = queue.then(take).finally(() => {
    if (turn === latest) arriving.value = null;
  });
  return queue;
}

/** Add to the notice, and offer the whole account. */
function mention(remark: string): void {
  const { message = "", actions = [] } = notice.value ?? {};
  const check = { title: "See how it was read", run: () => go({ tab: "data" }) };
  notice.value = { kind: "info", message: `${message} ${remark}`.trim(), actions: [...actions, check] };
}

export function takeText(pasted: string, use?: Use): Promise<boolean> {
  return takeFiles([new File([pasted], "Typed rows")], use, true, { encoding: "utf-8" });
}

/** Put data that has been read to its use. */
export async function place(data: Data, use: Use): Promise<boolean> {
  undecided.value = null;
  if (use === "replace") {
    replace(data);
    return true;
  }
  if (use === "batch") {
    displace("batch", data);
    go({ tab: "label" });
    return true;
  }
  try {
    const second = await following(data);
    if (use === "test") displace("test", second);
    else {
      await run("data.overview", { work: { training: joined(training.value, second) } });
      training.value = joined(training.value, second);
    }
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

/** Fill or empty a second file's slot. If the user had worked on what was there, a notice can bring it back. */
export function displace(slot: "test" | "batch", data: Data | null): void {
  const earlier = slots[slot].value;
  slots[slot].value = data;
  if (!earlier?.edits.length) return;
  const run = () => {
    slots[slot].value = earlier;
  };
  const message = `${earlier.name} was put away, with your ${plural(earlier.edits.length, slot === "batch" ? "decision" : "edit")}.`;
  notice.value = { kind: "info", message, actions: [{ title: "Undo", run }] };
}

/** A second file takes the training file's columns, where it has them. */
async function following(data: Data): Promise<Data> {
  const [part] = data.parts;
  if (!training.value || !("files" in part)) return data;
  const work = { training: training.value, batch: data };
  const options = await run<Options>("data.follow", { work, slot: "batch" });
  const followed = { ...data, parts: [{ ...part, options }] };
  await run("data.overview", { work: { batch: followed }, slot: "batch" });
  return followed;
}

function joined(current: Data | null, more: Data): Data {
  if (!current) return more;
  const { example: _, ...rest } = current;
  const [typed, name] = [current.typed && more.typed, `${current.name} + ${more.name}`];
  return { ...rest, typed, name, parts: [...current.parts, ...more.parts] };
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
  const [model, restore] = [opened.value, snapshot()];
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
    const displaced = model ?? (wasOwn && earlier);
    if (!displaced) return;
    const others = [instead("Test on it", "test"), instead("Classify it", "batch")];
    if (!model) others.unshift(instead("Add it instead", "add"));
    undoReplacing = { title: "Undo", run: restore };
    notice.value = {
      kind: "info",
      message: `${data.name} has replaced ${displaced.name}.`,
      actions: [undoReplacing, ...(chosen ? [] : others)],
    };
  });
}

/** The work as it is now, as a function that brings it back. */
export function snapshot(): () => void {
  const saved = [...Object.values(slots), settings, opened, text].map((cell) => [cell, cell.value] as const);
  return () =>
    atOnce(() => {
      for (const [cell, value] of saved) cell.value = value as never;
    });
}
