import { useState } from "preact/hooks";
import { typedRows } from "../state/drafts";
import { takeText } from "../state/intake";
import { notice } from "../state/notice";
import { useQuery } from "../state/query";
import { Alert, Answer } from "../widgets/Answer";
import { Button } from "../widgets/buttons";
import { Dialog } from "../widgets/Dialog";
import { Checkbox, TextArea } from "../widgets/fields";
import { RowsPreview } from "./RowsPreview";

const HINT =
  "One a line: the label, a comma, then the text. Cells from a spreadsheet work too, and so does a table under a line of column names.";
const SAMPLE = "sports, a late goal won the match\nfinance, shares fell as rates rose\nsports, the team lost again";

function setTyped(rows: string): void {
  typedRows.value = rows;
}

export function Paste({ onClose }: { onClose: () => void }) {
  const typed = typedRows.value;
  const [refused, setRefused] = useState(false);
  const [asFile, setAsFile] = useState<boolean | null>(null);
  const rows = { text: typed, as_file: asFile };
  const preview = useQuery("arrival.typed", typed.trim() ? rows : null);
  const clear = () => typedRows.value === typed && setTyped("");
  async function submit() {
    if (await takeText(rows, clear)) onClose();
    else setRefused(true);
  }
  return (
    <Dialog title="Type or paste rows" onClose={onClose}>
      <TextArea label="Rows" hint={HINT} rows={7} autofocus placeholder={SAMPLE} value={typed} onChange={setTyped} />
      <div class="row">
        <Button class="primary" disabled={!typed.trim()} onClick={submit}>
          Use these rows
        </Button>
        <Checkbox
          label="This is a table: find its header and columns"
          value={asFile ?? preview.value?.options.label_first === false}
          onChange={setAsFile}
        />
      </div>
      {refused && notice.value && preview.error === undefined && <Alert message={notice.value.message} />}
      {typed.trim() && <Answer query={preview}>{(value) => <RowsPreview preview={value} />}</Answer>}
    </Dialog>
  );
}
