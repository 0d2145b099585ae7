import { kept } from "../../engine/bridge";
import { fileName, site } from "../../engine/site";
import { download, downloadAsset } from "../../state/download";
import { useQuery } from "../../state/query";
import { hasModel, opened, work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Button, CopyButton } from "../../widgets/buttons";
import { Scroll } from "../../widgets/tables";
import { DownloadButton, exampleFiles } from "./downloads";

export function Python() {
  const program = useQuery("report.python", hasModel.value ? { work: work.value } : null);
  return (
    <>
      <p>
        The wheel is the code that this page runs. It needs Python 3.11 or later:{" "}
        <code class="save-command">pip install {fileName(site.wheel)}</code>
      </p>
      <DownloadButton title="Download the wheel" run={() => downloadAsset(site.wheel)} />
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
              {exampleFiles().map(({ id, name }) => (
                <Button key={id} onClick={() => download(kept(id), name)}>
                  Download <bdi>{name}</bdi>
                </Button>
              ))}
            </div>
          </div>
        )}
      </Answer>
    </>
  );
}
