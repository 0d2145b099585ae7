import { useState } from "preact/hooks";
import { addEdit, type Slot } from "../../state/work";
import { Dialog } from "../../widgets/Dialog";
import type { ClassSize } from "./account";
import { LabelField } from "./LabelField";

/** A row as it was when editing began. A new one has no id. */
export interface Draft {
  id?: number;
  label: string | null;
  text: string;
}

interface Props {
  slot: Slot;
  draft: Draft;
  classes: ClassSize[];
  onAdded: () => void;
  onClose: () => void;
}

export function RowEditor({ slot, draft, classes, onAdded, onClose }: Props) {
  const [text, setText] = useState(draft.text);
  const [typed, setTyped] = useState(draft.label ?? "");
  const row = draft.id;
  function save(event: Event) {
    event.preventDefault();
    const label = typed || null;
    if (row === undefined) {
      addEdit({ kind: "add", text, label }, slot);
      onAdded();
    } else {
      if (text !== draft.text) addEdit({ kind: "text", row, text }, slot);
      if (label !== draft.label) addEdit({ kind: "label", row, label }, slot);
    }
    onClose();
  }
  return (
    <Dialog title={row === undefined ? "Add a row" : "Edit a row"} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <label class="field">
          Text
          <textarea
            rows={6}
            dir="auto"
            autofocus
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <LabelField
          title="Class"
          hint="Pick one, type a new one, or leave it blank for now."
          classes={classes}
          value={typed}
          onInput={setTyped}
        />
        <div class="row">
          <button type="submit" class="primary" disabled={row === undefined && !text.trim()}>
            {row === undefined ? "Add it" : "Keep the change"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
