import { fileName, site } from "../../engine/assets";
import { kept } from "../../engine/bridge";
import { useQuery } from "../../state/query";
import { hasModel, opened, training, work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { CopyButton } from "../../widgets/CopyButton";
import { download } from "../../widgets/download";
import { Scroll } from "../../widgets/Scroll";
import { AssetButton } from "./DownloadButton";

/** The program reads an example from a file that the user has never had. */
function filesNotOnDisk() {
  const data = opened.value ? null : training.value;
  return data?.example ? data.parts.flatMap((part) => ("files" in part ? part.files : [])) : [];
}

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
            <p>
              Run this in the folder that holds the files it names.
              {opened.value && "file" in opened.value && " Put a copy of the model there, under the name below."}
            </p>
            <div class="save-code">
              <Scroll>
                <pre>{code}</pre>
              </Scroll>
            </div>
            <div class="row">
              <CopyButton title="Copy the program" text={() => code} />
              {filesNotOnDisk().map(({ id, name }) => (
                <button key={id} type="button" onClick={() => download(kept(id), name)}>
                  Download <bdi>{name}</bdi>
                </button>
              ))}
            </div>
          </div>
        )}
      </Answer>
    </>
  );
}
