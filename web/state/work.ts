/** The user's work: everything that Python needs to rebuild the data and the model. Values are replaced, never changed. */
import { computed, signal } from "@preact/signals";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
/** The settings that differ from the defaults, under their names in Python. */
export type Settings = Record<string, Json>;
export type Edit = { kind: string } & Record<string, Json>;

export interface FilePart {
  files: { id: string; name: string }[];
  options: Record<string, Json>;
  /** Typed or pasted, and so in no file on the user's disk. */
  typed?: boolean;
}

export interface Data {
  name: string;
  parts: (FilePart | { rows: [label: string | null, text: string][] })[];
  edits: Edit[];
  /** The id of the example that this is. */
  example?: string;
  /** Whether it was typed or pasted, and not uploaded. */
  typed?: boolean;
}

export interface TypedTables {
  kind: "probabilities" | "counts";
  classes: [label: string, value: string][];
  words: [word: string, values: string[]][];
}

/** A model that takes the place of the trained one. */
export type Opened = { name: string } & ({ file: string } | { tables: TypedTables });

export interface Work {
  training?: Data | null;
  test?: Data | null;
  settings?: Settings;
  /** How quality is measured. */
  method?: Record<string, Json>;
  model?: Opened | null;
}

export const training = signal<Data | null>(null);
export const test = signal<Data | null>(null);
/** Rows to classify that came in a file of their own. */
export const batch = signal<Data | null>(null);
export const settings = signal<Settings>({});
export const method = signal<Record<string, Json>>({});
export const opened = signal<Opened | null>(null);
/** What is in the box on the Try screen. */
export const text = signal("");

export const slots = { training, test, batch };
export type Slot = keyof typeof slots;

export const work = computed<Work>(() => ({
  training: training.value,
  test: test.value,
  settings: settings.value,
  method: method.value,
  model: opened.value,
}));

export const hasModel = computed(() => training.value !== null || opened.value !== null);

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
export const subjectOf = (about?: Work): string =>
  JSON.stringify([about?.training?.name, fileIds(about?.training)[0], about?.model?.name]);
