import { useState } from "preact/hooks";
import { typedRows } from "../state/drafts";
import { takeText } from "../state/intake";
import { notice } from "../state/notice";
import { Alert } from "../widgets/Answer";
import { Button } from "../widgets/buttons";
import { Dialog } from "../widgets/Dialog";
import { TextArea } from "../widgets/fields";

const HINT = "One a line: the label, a comma or a tab, then the text. Cells from a spreadsheet work too.";
const SAMPLE = "sports, a late goal won the match\nfinance, shares fell as rates rose\nsports, the team lost again";

function setTyped(rows: string): void {
  typedRows.value = rows;
}

export function Paste({ onClose }: { onClose: () => void }) {
  const typed = typedRows.value;
  const [refused, setRefused] = useState(false);
  const clear = () => typedRows.value === typed && setTyped("");
  async function submit() {
    if (await takeText(typed, undefined, clear)) onClose();
    else setRefused(true);
  }
  return (
    <Dialog title="Type or paste rows" onClose={onClose}>
      <TextArea label="Rows" hint={HINT} rows={10} autofocus placeholder={SAMPLE} value={typed} onChange={setTyped} />
      {refused && notice.value && <Alert message={notice.value.message} />}
      <div class="row">
        <Button class="primary" disabled={!typed.trim()} onClick={submit}>
          Use these rows
        </Button>
      </div>
    </Dialog>
  );
}
