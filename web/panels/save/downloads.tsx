/** The Save dialog's download buttons. */
import { useState } from "preact/hooks";
import { kept } from "../../engine/bridge";
import { download, downloadView, stem } from "../../state/download";
import { hasModel, opened, training, work } from "../../state/work";
import { Button, LinkButton } from "../../widgets/buttons";

interface Props {
  title: string;
  /** Says whether it worked. */
  run: () => Promise<boolean>;
  primary?: boolean;
  disabled?: boolean;
}

const BUSY = "Preparing it…";

/** The page's progress bar is behind the dialog, so the button tells how it is going. */
export function DownloadButton({ title, run, primary, disabled }: Props) {
  const [status, setStatus] = useState("");
  async function start() {
    if (status === BUSY) return;
    setStatus(BUSY);
    setStatus((await run()) ? "It is with your downloads." : "");
  }
  return (
    <div class="row">
      <Button class={primary ? "primary" : undefined} disabled={disabled} onClick={start}>
        {title}
      </Button>
      <span class="hint" role="status">
        {status}
      </span>
    </div>
  );
}

/** An example's files. The generated Python reads them from disk, where the user does not have them yet. */
export function exampleFiles() {
  const data = opened.value ? null : training.value;
  return data?.example ? data.parts.flatMap((part) => ("files" in part ? part.files : [])) : [];
}

export function ReportButton() {
  const name = `${stem((opened.value ?? training.value)?.name ?? "")}-report.html`;
  const file = exampleFiles().at(0);
  return (
    <span class="row">
      <Button disabled={!hasModel.value} onClick={() => downloadView("report.html", { work: work.value }, name)}>
        Download the report
      </Button>
      {file && (
        <LinkButton onClick={() => download(kept(file.id), file.name)}>
          Download {file.name}, which its Python reads
        </LinkButton>
      )}
    </span>
  );
}
