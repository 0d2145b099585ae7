/** What becomes of the work when a file comes or goes. Each function gives the parts to hand to `change`. */

import type { Data, Edit, LabelOverview, Options, Part, Work } from "../engine/views";
import { CLOSED, decisionsIn, idleIn, ownEdits, teachesTraining, underColumn } from "./edits";
import { plural } from "./format";
import { optionsFor, rolesIn } from "./roles";
import { mapBatches } from "./work";

export const nameOfPart = (part: Part): string => ("files" in part ? part.files[0].name : "Typed rows");

export const withOptions = (part: Part, changes: Options): Part =>
  "files" in part ? { ...part, options: { ...part.options, ...changes } } : part;

/** Named classes belong to the training data by its name, which changes as files are added and taken out. */
function withTrainingFiles({ training: earlier, labelling }: Work, training: Data): Partial<Work> {
  const isNamed = earlier && labelling.classesFor === earlier.name;
  return { training, labelling: isNamed ? { ...labelling, classesFor: training.name } : labelling };
}

/** Add a file that has just been read to the training data. Earlier edits do not touch it. */
export function withAddedFile(work: Work, more: Data): Partial<Work> {
  if (!work.training) return { training: more };
  const { example: _, ...data } = work.training;
  const [typed, name] = [data.typed && more.typed, `${data.name} + ${more.name}`];
  return withTrainingFiles(work, { ...data, typed, name, parts: [...data.parts, ...more.parts] });
}

/** Take one of the training data's files out, with the edits to its rows. `parts` are those that stay. */
export function withoutFile(work: Work, at: number, parts: Part[]): Partial<Work> {
  const remaining = (edit: Edit): Edit[] => {
    if (!edit.on) return [edit];
    const others = edit.on.filter(({ part }) => part !== at);
    const on = others.map((mark) => (mark.part > at ? { ...mark, part: mark.part - 1 } : mark));
    // A change to a class stays even so, for the rows that were added by hand.
    return on.length || !("row" in edit) ? [{ ...edit, on }] : [];
  };
  const edits = work.training?.edits.flatMap(remaining) ?? [];
  return withTrainingFiles(work, { ...work.training, name: parts.map(nameOfPart).join(" + "), parts, edits });
}

/** The training data's label column has moved, and has the same classes, so the batches' decisions go with it. */
export function withColumnMoved(work: Work, from: number | null, to: number | null): Partial<Work> {
  const moved = (data: Data): Data => ({
    ...data,
    edits: data.edits.map((edit) => (edit.on?.[0]?.label === from ? underColumn(edit, to) : edit)),
  });
  return mapBatches(work, moved);
}

/** Stays the same through edits and other ways of reading. */
export const sourceOf = (part?: Part) => part && ("files" in part ? part.files[0].id : part.rows);

export const isSameSource = (one: Data | null, other: Data | null): boolean =>
  sourceOf(one?.parts[0]) === sourceOf(other?.parts[0]);

/** A batch is kept if it holds something that is in no file on the user's disk. */
const isWorthKeeping = (batch: Data) => ownEdits(batch).length > 0 || !!batch.typed;

/** Bring a new batch, return to one that was put away, or with null close the present one. */
export function withBatch({ batch, putAway }: Work, next: Data | null): Pick<Work, "batch" | "putAway"> {
  const kept = batch && isWorthKeeping(batch) ? [...putAway, batch] : putAway;
  return { batch: next, putAway: kept.filter((each) => each !== next) };
}

/** What to tell the user of the batch that `withBatch` is about to put away. */
export function putAwayMessage({ batch }: Work): string | null {
  if (!batch || !isWorthKeeping(batch)) return null;
  const decisions = decisionsIn(batch) ? `, with your ${plural(decisionsIn(batch), "decision")}` : "";
  return `“${batch.name}” was put away${decisions}. You can return to it on Label.`;
}

/** What to tell the user once another model is in use. */
export function idleMessage({ batch, putAway }: Work): string {
  const idle = [batch ?? [], putAway].flat().reduce((count, each) => count + idleIn(each), 0);
  return idle ? `This model has not learnt ${plural(idle, "decision")} on other files. You can add them on Label.` : "";
}

/** A batch as training data. If it has edits it keeps the columns that it is read with, so that they still apply. */
export function asTraining(batch: Data, overview: LabelOverview): Data {
  if (!batch.edits.length) return batch;
  return {
    ...batch,
    parts: batch.parts.map((part) => withOptions(part, optionsFor(rolesIn(overview)))),
    edits: batch.edits.map((edit) => underColumn(edit, overview.labelColumn)),
  };
}

/**
 * Other training data has other classes, so the decisions made so far do not teach it. They stay with their batches,
 * which can still be downloaded. The present batch is put away unless it `stays`, or has become the training data.
 */
export function batchesBeside(work: Work, training: Data, stays: boolean): Pick<Work, "batch" | "putAway"> {
  const released = (data: Data): Data => ({
    ...data,
    edits: data.edits.map((edit) => (teachesTraining(edit) ? { ...edit, teaches: CLOSED } : edit)),
  });
  const present = isSameSource(work.batch, training) ? null : work.batch;
  return mapBatches(withBatch({ ...work, batch: present }, stays ? present : null), released);
}
