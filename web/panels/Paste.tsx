import { useState } from "preact/hooks";
import { takeText } from "../state/intake";
import { notice } from "../state/notice";
import { Alert } from "../widgets/Answer";
import { Button } from "../widgets/buttons";
import { Dialog } from "../widgets/Dialog";
import { TextArea } from "../widgets/fields";

const HINT = "One a line: the label, a comma or a tab, then the text. Cells from a spreadsheet work too.";
const SAMPLE = "sports, a late goal won the match\nfinance, shares fell as rates rose\nsports, the team lost again";

export function Paste({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const [refused, setRefused] = useState(false);
  async function submit() {
    if (await takeText(typed)) onClose();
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
