import { hasModel, opened, training, work } from "../../state/work";
import { downloadView, stem } from "../../widgets/download";

export function ReportButton() {
  const name = `${stem(opened.value?.name ?? training.value?.name ?? "")}-report.html`;
  return (
    <button
      type="button"
      disabled={!hasModel.value}
      onClick={() => downloadView("report.html", { work: work.value }, name)}
    >
      Download the report
    </button>
  );
}
