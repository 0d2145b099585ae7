/** Labelling in bulk. A review decision is stored as an edit of the data, which Python applies. */

import { computed, signal } from "@preact/signals";
import type { LabelEdit } from "../engine/views";
import { change, nextUndo } from "./history";
import { startAtTop } from "./route";
import { batch, edited, fileIds, hasModel, labelling, opened, settings, slots, training } from "./work";

export const namedClasses = computed(() => {
  const { classes, classesFor } = labelling.value;
  return classesFor === training.value?.name ? classes : [];
});

export function nameClasses(classes: string[]): void {
  change("Name the classes", { labelling: { ...labelling.value, classes, classesFor: training.value?.name } });
}

/** Where the rows to label are. */
export const slot = computed(() => (batch.value ? "batch" : "training"));
export const rowsToLabel = computed(() => slots[slot.value].value);

/** Tells one set of rows to label from another. It is undefined while there are none. */
export const rowsKey = computed(() =>
  hasModel.value && rowsToLabel.value ? (fileIds(rowsToLabel.value)[0] ?? "typed") : undefined,
);

export const STEPS = ["Choose rows", "Set a target", "Review", "Download"] as const;
export type Step = (typeof STEPS)[number];

const reached = signal<{ rows?: string; step: Step }>({ step: STEPS[0] });
/** Other rows start again from the first step. */
export const currentStep = computed(() =>
  rowsKey.value && rowsKey.value === reached.value.rows ? reached.value.step : STEPS[0],
);

export function goToStep(step: Step): void {
  reached.value = { rows: rowsKey.value, step };
  startAtTop();
}

export const labelWork = computed(() => ({
  training: training.value,
  batch: batch.value,
  settings: settings.value,
  model: opened.value,
}));
export type LabelWork = typeof labelWork.value;

/** A decision on a row of the batch teaches the model by joining the training data, with a note of where it is from. */
const joinsTraining = () => slot.value === "batch" && !opened.value;
const origin = (row: number) => `${fileIds(batch.value)[0]} ${row}`;

const DECIDE = "Label a row";

/** A row that had a label is `checked`, not `reviewed`: it was not picked for being hard, so quality still tests on it. */
export function decide(row: { id: number; text: string; label: string | null }, label: string): void {
  const decision: LabelEdit = { kind: "label", row: row.id, label };
  decision[row.label === null ? "reviewed" : "checked"] = true;
  if (opened.value && "file" in opened.value) decision.teaches = opened.value.file;
  const from = origin(row.id);
  const added = training.value?.edits.filter((edit) => edit.kind === "add") ?? [];
  // Another sheet of the same file has rows with the same numbers.
  const earlier = added.findIndex((edit) => edit.from === from && edit.text === row.text);
  const copy = edited(
    "training",
    earlier < 0
      ? { kind: "add", text: row.text, label, reviewed: true, from }
      : { kind: "label", row: -1 - earlier, label, from },
  );
  change(DECIDE, { ...edited(slot.value, decision), ...(joinsTraining() && copy) });
}

/** The latest decision, unless another edit has come since. */
export const lastDecision = computed(() => {
  const edits = rowsToLabel.value?.edits ?? [];
  const decisions = edits
    .filter((edit) => edit.kind === "label")
    .filter(({ reviewed, checked }) => reviewed || checked);
  const last = decisions.at(-1);
  if (!last?.label || nextUndo.value !== DECIDE) return null;
  return { row: last.row, label: last.label, number: decisions.length };
});
