import { useState } from "preact/hooks";
import { takeText } from "../../state/intake";
import { notice } from "../../state/notice";
import { Dialog } from "../../widgets/Dialog";

const HINT = "sports, a late goal won the match\nfinance, shares fell as rates rose\nsports, the team lost again";

export function Paste({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const [refused, setRefused] = useState(false);
  async function submit() {
    if (await takeText(typed)) onClose();
    else setRefused(true);
  }
  return (
    <Dialog title="Type or paste rows" onClose={onClose}>
      <label class="field">
        Rows
        <span class="hint">
          One a line: the label, a comma or a tab, then the text. Cells from a spreadsheet work too.
        </span>
        <textarea
          rows={10}
          dir="auto"
          autofocus
          placeholder={HINT}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {refused && notice.value && (
        <p class="note error" role="alert">
          {notice.value.message}
        </p>
      )}
      <div class="row">
        <button type="button" class="primary" disabled={!typed.trim()} onClick={submit}>
          Use these rows
        </button>
      </div>
    </Dialog>
  );
}
