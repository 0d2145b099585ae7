import { type Edit, type Slot, undoEdit } from "../../state/work";
import { plural } from "../../widgets/format";

const DONE: Record<string, (edit: Edit) => string> = {
  label: () => "Changed a row’s class",
  text: () => "Changed a row’s text",
  add: () => "Added a row",
  remove: () => "Removed a row",
  rename: ({ label, to }) => `Moved “${label}” to “${to}”`,
  unlabel: ({ label }) => `Treated “${label}” as not labelled`,
  "leave-out": ({ label }) => `Left out “${label}”`,
};

/** The last change, kept in view with the way back. The user's file itself is never changed. */
export function Undo({ slot, edits }: { slot: Slot; edits: Edit[] }) {
  const last = edits.at(-1);
  return (
    <div class="data-undo" role="status">
      {last && (
        <div class="row card">
          <span dir="auto">{DONE[last.kind]?.(last)}</span>
          <span class="hint">{plural(edits.length, "change")} in all</span>
          <button type="button" onClick={() => undoEdit(slot)}>
            Undo
          </button>
        </div>
      )}
    </div>
  );
}
