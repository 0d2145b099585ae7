/** Reading a file again with other options. If that fails, the data stays as it was. */

import type { Data, Edit, Options, Slot } from "../../engine/views";
import { plural } from "../../state/format";
import { change } from "../../state/history";
import { tell } from "../../state/notice";
import { run } from "../../state/query";
import { slots } from "../../state/work";

/** What a new reading option changes. Edits to that part of the data no longer apply, and are dropped. */
export type Affects = "rows" | "labels" | "texts" | "nothing";

const OUTDATED: Record<Affects, Edit["kind"][]> = {
  rows: ["label", "text", "remove"],
  labels: ["label", "rename", "unlabel", "leave-out"],
  texts: ["text"],
  nothing: [],
};

export async function reread(slot: Slot, at: number, changes: Options, affects: Affects): Promise<void> {
  const before = slots[slot].value;
  if (!before) return;
  const columns: Options = affects === "rows" ? { label_column: null, text_columns: null, labelled: null } : {};
  const parts = before.parts.map((part, place) =>
    place === at && "files" in part ? { ...part, options: { ...part.options, ...columns, ...changes } } : part,
  );
  await commit(slot, before, { ...before, parts }, affects);
}

/** Take one of several files out of the data. */
export async function removePart(slot: Slot, at: number, names: string[]): Promise<void> {
  const before = slots[slot].value;
  if (!before) return;
  const stays = (_: unknown, place: number) => place !== at;
  const after = { ...before, name: names.filter(stays).join(" + "), parts: before.parts.filter(stays) };
  await commit(slot, before, after, "rows");
}

async function commit(slot: Slot, before: Data, after: Data, affects: Affects): Promise<void> {
  await run("data.check", { work: {}, parts: after.parts });
  const latest = slots[slot].value;
  if (latest?.parts !== before.parts) return;
  const isOfAddedRow = (edit: Edit) => "row" in edit && edit.row < 0;
  const edits = latest.edits.filter((edit) => isOfAddedRow(edit) || !OUTDATED[affects].includes(edit.kind));
  const lost = latest.edits.length - edits.length;
  change("Read the data another way", { [slot]: { ...after, edits } });
  if (lost) tell(`Reading it this way set aside ${plural(lost, "change")} of yours.`);
}
