/** Labelling in bulk. A review decision is stored as an edit of the data, which Python applies. */

import { computed, signal } from "@preact/signals";
import type { Card, Data, Edit, LabelEdit } from "../engine/views";
import { editData, labelEdit, sameSpelling } from "./edits";
import { putAwayMessage, withBatch } from "./files";
import { change, currentWork, nextUndo } from "./history";
import { tell } from "./notice";
import { startAtTop } from "./route";
import { batch, fileIds, hasModel, labelling, putAway, slots, training } from "./work";

export const namedClasses = computed(() => {
  const { classes, classesFor } = labelling.value;
  return classesFor === training.value?.name ? classes : [];
});

export function nameClasses(names: string[]): void {
  const classes = names.filter((name, at) => names.findIndex((other) => sameSpelling(other, name)) === at);
  change("Name the classes", { labelling: { ...labelling.value, classes, classesFor: training.value?.name } });
}

/** Where the rows to label are. */
export const slot = computed(() => (batch.value ? "batch" : "training"));
export const rowsToLabel = computed(() => slots[slot.value].value);

/** Tells one set of rows to label from another. It is undefined while there are none. */
export const rowsKey = computed(() =>
  hasModel.value && rowsToLabel.value ? fileIds(rowsToLabel.value).join() || rowsToLabel.value.name : undefined,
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

/** Go on with another batch, or with null close this one. */
export function bringBatch(next: Data | null): void {
  const message = putAwayMessage(currentWork.value);
  const verb = next && putAway.value.includes(next) ? "Return to" : "Open";
  change(next ? `${verb} ${next.name}` : `Put away ${batch.value?.name}`, withBatch(currentWork.value, next));
  if (message) tell(message);
}

const DECIDE = "Label a row";

/** A row that had a label is `checked`, not `reviewed`: it was not picked for being hard, so quality still tests on it. */
export function decide(card: Card, label: string): void {
  const decision = labelEdit(card.mark, label);
  decision[card.label === null ? "reviewed" : "checked"] = true;
  if (card.choices.some((other) => other !== label && sameSpelling(other, label))) decision.exact = true;
  editData(DECIDE, slot.value, decision);
}

const isDecision = (edit: Edit): edit is LabelEdit => edit.kind === "label" && !!(edit.reviewed || edit.checked);

export const decisions = computed(() => rowsToLabel.value?.edits.filter(isDecision) ?? []);

/** Whether a decision is what Undo would take back. */
export const canTakeBack = computed(() => decisions.value.length > 0 && nextUndo.value === DECIDE);
