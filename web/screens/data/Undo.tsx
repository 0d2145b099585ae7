import { type Edit, type Slot, undoEdit } from "../../state/work";
import { plural } from "../../widgets/format";
import { StepButton } from "../../widgets/StepButton";

const DONE: Record<string, (edit: Edit) => string> = {
  label: () => "Changed a row’s class",
  text: () => "Changed a row’s text",
  add: () => "Added a row",
  remove: () => "Removed a row",
  rename: ({ label, to }) => `Moved “${label}” to “${to}”`,
  unlabel: ({ label }) => `Treated “${label}” as not labelled`,
  "leave-out": ({ label }) => `Left out “${label}”`,
};

/** The last change and the way back, kept in view above the classes and rows. */
export function Undo({ slot, edits }: { slot: Slot; edits: Edit[] }) {
  const last = edits.at(-1);
  return (
    <div class={last ? "data-undo changed" : "data-undo"}>
      <p role="status">
        {last ? (
          <>
            {DONE[last.kind]?.(last)}. <span class="hint">{plural(edits.length, "change")} in all</span>
          </>
        ) : (
          <span class="hint">Changes below can be undone, and never touch your file.</span>
        )}
      </p>
      <StepButton spent={!last} onClick={() => undoEdit(slot)}>
        Undo change
      </StepButton>
    </div>
  );
}
