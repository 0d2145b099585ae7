/** The user's work: everything that Python needs to rebuild the data and the model. Values are replaced, never changed. */
import { batch as atOnce, computed, type Signal, signal } from "@preact/signals";
import type { Data, Edit, MethodChoice, SettingValues, Slot, Work } from "../engine/views";

export const training = signal<Data | null>(null);
export const test = signal<Data | null>(null);
/** Rows to classify that came in a file of their own. */
export const batch = signal<Data | null>(null);
/** Those that differ from the defaults. */
export const settings = signal<SettingValues>({});
export const method = signal<MethodChoice>({});
/** A model that takes the place of the trained one. */
export const opened = signal<Work["model"]>(null);
/** What is in the box on the Try screen. */
export const text = signal("");

export const slots = { training, test, batch };

/** What the model and its quality depend on. */
export const work = computed(() => ({
  training: training.value,
  test: test.value,
  settings: settings.value,
  method: method.value,
  model: opened.value,
}));

export const hasModel = computed(() => training.value !== null || opened.value !== null);

/** Returns a function that puts these parts of the work back as they are at this moment. */
export function snapshot(...parts: Signal<unknown>[]): () => void {
  const values = parts.map((part) => part.value);
  return () =>
    atOnce(() => {
      for (const [at, part] of parts.entries()) part.value = values[at];
    });
}

export function addEdit(edit: Edit, slot: Slot = "training"): void {
  const data = slots[slot].value;
  if (data) slots[slot].value = { ...data, edits: [...data.edits, edit] };
}

export function undoEdit(slot: Slot = "training"): void {
  const data = slots[slot].value;
  if (data) slots[slot].value = { ...data, edits: data.edits.slice(0, -1) };
}

export const fileIds = (data?: Data | null): string[] =>
  data?.parts.flatMap((part) => ("files" in part ? part.files.map((file) => file.id) : [])) ?? [];

/** A key for the data or model in use. Edits and settings leave it the same, and other data changes it. */
export const subjectOf = (about?: Partial<Work>): string =>
  JSON.stringify([about?.training?.name, fileIds(about?.training)[0], about?.model?.name]);
