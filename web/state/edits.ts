/** Editing rows and classes. An edit notes the files that it is on, and Python applies it for as long as it fits them. */

import type {
  Data,
  Edit,
  LabelEdit,
  LeaveOutEdit,
  RenameEdit,
  RowMark,
  Slot,
  UnlabelEdit,
  Work,
} from "../engine/views";
import { plural } from "./format";
import { change, currentWork } from "./history";
import { opened, slots, training } from "./work";

const withEdits = (data: Data, edits: Edit[]): Data => ({ ...data, edits: [...data.edits, ...edits] });

const hasTwins = (data: Data | null) =>
  !!data?.parts.some((part) => "files" in part && part.options.merge_spellings === false);

/** Whether the user has asked for `bug` and `Bug` to be two classes. */
export const keepsSpellings = (slot: Slot): boolean => hasTwins(slots[slot].value) || hasTwins(training.value);

const spelt = <Kind extends Edit>(slot: Slot, edit: Kind): Kind =>
  "label" in edit && keepsSpellings(slot) ? { ...edit, exact: true } : edit;

export function editData(name: string, slot: Slot, ...edits: Edit[]): void {
  const data = slots[slot].value;
  const made = edits.map((edit) => spelt(slot, edit));
  if (data) change(name, { [slot]: withEdits(data, made) });
}

/** In `teaches`: a model that is no longer there, or that can't learn. */
export const CLOSED = "closed";

/** A label that teaches the model in use. A typed table learns nothing, and its classes are not the training data's. */
export function labelEdit(mark: RowMark, label: string | null): LabelEdit {
  const model = opened.value;
  return { kind: "label", ...mark, label, ...(model && { teaches: "file" in model ? model.file : CLOSED }) };
}

export type ClassEdit = RenameEdit | UnlabelEdit | LeaveOutEdit;

export const teachesTraining = (edit: Edit): boolean => edit.kind === "label" && !edit.teaches;

export function editClass(slot: Slot, asked: ClassEdit): void {
  const [data, edit] = [slots[slot].value, spelt(slot, asked)];
  const name = { rename: "Rename a class", unlabel: "Unlabel a class", "leave-out": "Leave a class out" }[edit.kind];
  if (data) change(name, { [slot]: withEdits(data, [edit]), ...(slot === "training" && inOtherFiles(edit)) });
}

/** A class of the training data is the model's, so a change to it reaches the rows that were decided into it. */
function inOtherFiles({ on: _, ...edit }: ClassEdit): Partial<Work> {
  const { test, batch, putAway, labelling, model } = currentWork.value;
  const ifTeaching = (data: Data) => (data.edits.some(teachesTraining) ? withEdits(data, [edit]) : data);
  const decided = { batch: batch && ifTeaching(batch), putAway: putAway.map(ifTeaching) };
  if (edit.kind !== "rename" || model) return decided;
  const classes = labelling.classes.map((name) => (sameSpelling(name, edit.label) ? edit.to : name));
  return {
    ...decided,
    batch: batch && withEdits(batch, [edit]),
    test: test && withEdits(test, [edit]),
    labelling: { ...labelling, classes },
  };
}

export const setAsideMessage = (count: number): string =>
  `Reading it this way sets aside ${plural(count, "change")} of yours, until you choose the earlier sheet or columns again.`;

const spellingKey = (name: string) =>
  name
    .normalize("NFKC")
    .trim()
    .replace(/\s+/g, " ")
    .toUpperCase()
    .replace(/(?<=[\p{L}\p{N}])\.$/u, "");

/** For showing, while a name is typed, which class Python's `spelling_key` will take it for. */
export const sameSpelling = (a: string, b: string): boolean => spellingKey(a) === spellingKey(b);
