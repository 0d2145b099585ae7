/** Reading a file again with other options, or taking it out. If that fails, the data stays as it was. */

import type { FileAccount, Options, Part, Slot, Work } from "../../engine/views";
import { nameOfPart, withColumnMoved, withOptions, withoutFile } from "../../state/files";
import { plural } from "../../state/format";
import { change, currentWork } from "../../state/history";
import { tell } from "../../state/notice";
import { run } from "../../state/query";
import { optionsFor } from "../../state/roles";
import { modelWork, slots, training } from "../../state/work";

/** Every edit is kept. Python sets aside those that do not fit the new reading. */
export async function reread(slot: Slot, at: number, changes: Options, isWanted: () => boolean): Promise<void> {
  const parts = slots[slot].value?.parts.map((part, place) => (place === at ? withOptions(part, changes) : part));
  if (!parts || !(await canBeRead(slot, parts)) || !isWanted()) return;
  change("Read the data another way", { [slot]: { ...slots[slot].value, parts } });
}

/** Take one of several training files out. `files` say how each is being read. */
export async function removePart(at: number, files: FileAccount[]): Promise<void> {
  const before = training.value?.parts ?? [];
  const parts = before.filter((_, place) => place !== at);
  if (at === 0) {
    // The next file has taken its columns from this one, and keeps them.
    parts[0] = withOptions(parts[0], { ...optionsFor(files[1]), header: files[1].header });
  }
  if (!(await canBeRead("training", parts))) return;
  const [name, after] = [nameOfPart(before[at]), withoutFile(currentWork.value, at, parts)];
  const gone = (training.value?.edits.length ?? 0) - (after.training?.edits.length ?? 0);
  const moved = at === 0 && withColumnMoved(currentWork.value, files[0].label_column, files[1].label_column);
  change(`Take out ${name}`, { ...after, ...moved });
  if (gone) tell(`${name} was taken out, with your ${plural(gone, "change")} to its rows.`);
}

/** Rejects if Python refuses these parts. False if the slot's files changed while it read them. */
async function canBeRead(slot: Slot, parts: Part[]): Promise<boolean> {
  const before = slots[slot].value;
  const work: Partial<Work> = { ...modelWork.value, [slot]: { ...before, parts } };
  await run("data.check", { work, slot });
  return slots[slot].value?.parts === before?.parts;
}
