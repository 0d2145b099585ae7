/** How data gets in. It is read first and put in its slot only if that works, so a bad file changes nothing. */

import { computed, signal } from "@preact/signals";
import { forget, keep } from "../engine/bridge";
import { type Example, fetchAsset, fileName, site } from "../engine/site";
import type { Data, FilePart, Options, RowsPart, SettingValues, SharedTables, Work } from "../engine/views";
import { batchesBeside, withAddedFile } from "./files";
import { pathOf, tar } from "./folders";
import { plural } from "./format";
import { change, currentWork, startWith, undo } from "./history";
import { bringBatch } from "./labelling";
import { notice, report, tell } from "./notice";
import { run } from "./query";
import { go, tab } from "./route";
import { openSaved } from "./saved";
import { opened, settings, slots, test, text, training } from "./work";

export type Use = "replace" | "add" | "test" | "batch";

/** The name of the data that is being read. */
export const beingRead = signal<string | null>(null);
/** Data that has been read, and waits for the user to say what it is for. */
export const awaitingUse = signal<Data | null>(null);

/** A file that was refused, while the user chooses how to read it. */
export const unreadable = signal<{ name: string; doubt: string; retry: (options: Options) => void } | null>(null);

export const example = computed(() => site.examples.find(({ id }) => id === training.value?.example));
/** Whether the training data is the user's own, or an example that they have edited. */
export const hasOwnData = computed(() => !!training.value && (!example.value || training.value.edits.length > 0));

/** Whether there is data or a model that the user could not get back by choosing an example. */
export const hasOwnWork = computed(() => hasOwnData.value || opened.value !== null);

let latestTurn = 0;
let queue = Promise.resolve(true);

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
      const kind = files.length === 1 && (await run("save.kind", { file: id, name }));
      if (kind) return await openSaved(kind, id, name);
      const part = { files: [{ id, name: files.length === 1 ? paths[0] : name }], options, typed };
      const data = { name, typed, edits: [], parts: [part] };
      const { doubt, remark } = await run("data.arrive", { work: {}, part });
      if (doubt) {
        const choose = () => {
          unreadable.value = { name, doubt, retry: (chosen) => takeFiles(files, use, typed, chosen) };
        };
        notice.value = { kind: "error", message: doubt, actions: [{ title: "Choose how to read it", run: choose }] };
        forget(id);
      } else if (use || !hasOwnWork.value) {
        if (!(await putToUse(data, use ?? "replace"))) return false;
        if (remark && use !== "batch" && tab.value !== "data") addToNotice(`${name}: ${remark}`);
      } else awaitingUse.value = data;
      return !doubt;
    } catch (error) {
      if (id) forget(id);
      report(error);
      return false;
    }
  }
  return enqueue(name, take);
}

/** Files are read one at a time, so that a small file can't overtake a large one that was chosen first. */
export function enqueue(name: string, take: () => Promise<boolean>): Promise<boolean> {
  const turn = ++latestTurn;
  beingRead.value = name;
  queue = queue.then(take).finally(() => {
    if (turn === latestTurn) beingRead.value = null;
  });
  return queue;
}

/** Add a remark to the notice, with a button that opens the Data tab. */
function addToNotice(remark: string): void {
  const { message = "", actions = [] } = notice.value ?? {};
  const check = { title: "See how it was read", run: () => go({ tab: "data" }) };
  notice.value = { kind: "info", message: `${message} ${remark}`.trim(), actions: [...actions, check] };
}

export function takeText(pasted: string, use?: Use): Promise<boolean> {
  return takeFiles([new File([pasted], "Typed rows")], use, true, { encoding: "utf-8" });
}

/** Train on data that has been read, add it, test on it or classify it. Says whether that worked. */
export async function putToUse(data: Data, use: Use): Promise<boolean> {
  awaitingUse.value = null;
  if (use === "replace") {
    replaceTraining(data);
    return true;
  }
  if (use === "batch") {
    bringBatch(data);
    go({ tab: "label" });
    return true;
  }
  try {
    const joined = () => withAddedFile(currentWork.value, data);
    if (use === "test") {
      await run("data.check", { work: { training: training.value, test: data }, slot: "test" });
      fillSlot("test", data);
    } else {
      await run("data.check", { work: { training: joined().training }, slot: "training" });
      change(`Add ${data.name}`, joined());
    }
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

/** Fill or empty a second file's slot. */
export function fillSlot(slot: "test", data: Data | null): void {
  const earlier = slots[slot].value;
  change(data ? `Open ${data.name}` : `Close ${earlier?.name}`, { [slot]: data });
  if (!earlier?.edits.length) return;
  tell(`${earlier.name} was put away, with your ${plural(earlier.edits.length, "edit")}.`);
}

export async function fetchExample({ file }: Example): Promise<FilePart[]> {
  const files = [{ id: await keep(await fetchAsset(file)), name: fileName(file) }];
  return [{ files, options: { encoding: "utf-8" } }];
}

export async function openExample(chosen: Example): Promise<void> {
  const turn = ++latestTurn;
  try {
    const parts = await fetchExample(chosen);
    // The user's own choice, made during the download, wins.
    if (turn !== latestTurn && training.value) return;
    replaceTraining({ name: chosen.title, example: chosen.id, edits: [], parts }, chosen);
  } catch (error) {
    report(error);
  }
}

/** What changes with the training data: all that belonged to the earlier data is cleared. */
function withTraining(data: Data, chosen?: Example): Partial<Work> {
  const [wasOwn, left] = [hasOwnData.value, example.value];
  // Drop the settings that came with the earlier example, and add those of the new one.
  const leftBehind = Object.entries(settings.value).filter(([name, value]) => left?.settings?.[name] !== value);
  const typedAhead = !wasOwn && text.value && !site.examples.some(({ samples }) => samples.includes(text.value));
  const sample = chosen?.samples.find((each) => each === text.value) ?? chosen?.samples[0] ?? "";
  return {
    training: data,
    model: null,
    settings: { ...Object.fromEntries(leftBehind), ...chosen?.settings },
    text: typedAhead && !(chosen && training.value) ? text.value : sample,
    test: wasOwn || chosen ? null : test.value,
    ...batchesBeside(currentWork.value, data, !wasOwn),
  };
}

function replaceTraining(data: Data, chosen?: Example): void {
  const [model, displaced] = [opened.value, hasOwnWork.value && (opened.value ?? training.value)];
  if (chosen && !training.value && !model) startWith(withTraining(data, chosen));
  else change(`Open ${data.name}`, withTraining(data, chosen));
  if (!displaced) return;
  const instead = (title: string, use: Use) => ({
    title,
    run() {
      undo();
      putToUse(data, use);
    },
  });
  const others = [instead("Test on it", "test"), instead("Classify it", "batch")];
  if (!model) others.unshift(instead("Add it instead", "add"));
  notice.value = {
    kind: "info",
    message: `${data.name} has replaced ${displaced.name}.`,
    actions: chosen ? [] : others,
  };
}

/** Open rows or a table that came from a lesson or a link. */
export function openTyped(name: string, typed: RowsPart | SharedTables, settings: SettingValues, text: string): void {
  const earlier = hasOwnWork.value && (opened.value ?? training.value);
  const parts =
    "rows" in typed ? withTraining({ name, typed: true, edits: [], parts: [typed] }) : { model: { name, ...typed } };
  change(`Open ${name}`, { ...parts, settings, text });
  if (earlier) tell(`${name} has replaced ${earlier.name}.`);
}
