import { useState } from "preact/hooks";
import { fetchAsset, fileName } from "../../engine/assets";
import { report } from "../../state/notice";
import { download } from "../../widgets/download";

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
      <button type="button" class={primary ? "primary" : undefined} disabled={disabled} onClick={start}>
        {title}
      </button>
      <span class="hint" role="status">
        {status}
      </span>
    </div>
  );
}

export function AssetButton({ title, path }: { title: string; path: string }) {
  async function run() {
    const content = await fetchAsset(path).catch(report);
    if (content) download(content, fileName(path));
    return !!content;
  }
  return <DownloadButton title={title} run={run} />;
}
