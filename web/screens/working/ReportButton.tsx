import { kept } from "../../engine/bridge";
import { hasModel, opened, training, work } from "../../state/work";
import { download, downloadView, stem } from "../../widgets/download";

export function ReportButton() {
  const data = opened.value ? null : training.value;
  const name = `${stem(opened.value?.name ?? data?.name ?? "")}-report.html`;
  // The report's program reads the data from its file, and an example's file is not yet on the user's disk.
  const first = data?.example ? data.parts[0] : undefined;
  const file = first && "files" in first ? first.files[0] : undefined;
  return (
    <span class="row">
      <button
        type="button"
        disabled={!hasModel.value}
        onClick={() => downloadView("report.html", { work: work.value }, name)}
      >
        Download the report
      </button>
      {file && (
        <button type="button" class="link" onClick={() => download(kept(file.id), file.name)}>
          Download {file.name}, which its Python reads
        </button>
      )}
    </span>
  );
}
