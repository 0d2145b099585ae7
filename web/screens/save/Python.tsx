import { fileName, site } from "../../engine/assets";
import { useQuery } from "../../state/query";
import { hasModel, opened, work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { CopyButton } from "../../widgets/CopyButton";
import { Scroll } from "../../widgets/Scroll";
import { AssetButton } from "./DownloadButton";

export function Python() {
  const program = useQuery<string>("report.python", hasModel.value ? { work: work.value } : null);
  return (
    <>
      <p>
        The wheel is the code that this page runs. It needs Python 3.11 or later:{" "}
        <code class="save-command">pip install {fileName(site.wheel)}</code>
      </p>
      <AssetButton title="Download the wheel" path={site.wheel} />
      <Answer query={program}>
        {(code) => (
          <div class="stack tight">
            <p>Run this in the folder that holds {opened.value ? "any file that it names" : "your data"}.</p>
            <div class="save-code">
              <Scroll>
                <pre>{code}</pre>
              </Scroll>
            </div>
            <div class="row">
              <CopyButton title="Copy the program" text={() => code} />
            </div>
          </div>
        )}
      </Answer>
    </>
  );
}
