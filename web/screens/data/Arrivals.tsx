/** Files dropped anywhere on the page, and the question of what a second file is for. */
import { useEffect } from "preact/hooks";
import { ask, forget } from "../../engine/bridge";
import { takeDrop } from "../../state/folders";
import { place, takeFiles, type Use, unclear, undecided } from "../../state/intake";
import { fileIds, opened, training } from "../../state/work";
import { Dialog } from "../../widgets/Dialog";
import { Unclear } from "./Unclear";

const USES: [Use, string, string][] = [
  ["test", "Test on it", "Measure the model against its labels."],
  ["batch", "Classify it", "Give each of its rows a label."],
  ["add", "Add it", "Learn from both."],
  ["replace", "Replace", "Learn from it alone."],
];

export function Arrivals() {
  useEffect(() => {
    const isOurs = (event: DragEvent) => event.dataTransfer?.types.includes("Files") && !event.defaultPrevented;
    addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
    addEventListener("drop", (event) => isOurs(event) && takeDrop(event, takeFiles));
    // Should this fail, so will the reading, which reports it.
    const warmUp = () => ask("data.warm_up", {}).catch(() => {});
    addEventListener("dragenter", (event) => isOurs(event) && warmUp());
    addEventListener("click", ({ target }) => (target as Element).matches("input[type=file]") && warmUp());
  }, []);

  if (unclear.value) return <Unclear {...unclear.value} />;
  const data = undecided.value;
  if (!data) return null;
  function dismiss() {
    fileIds(data).forEach(forget);
    undecided.value = null;
  }
  return (
    <Dialog title="What is this file for?" onClose={dismiss}>
      <p>
        You are using <bdi>{(opened.value ?? training.value)?.name}</bdi>, and <bdi>{data.name}</bdi> has just been
        read.
      </p>
      {USES.filter(([use]) => use !== "add" || !opened.value).map(([use, title, hint]) => (
        <button key={use} type="button" class="choice" onClick={() => place(data, use)}>
          {title} <span class="hint">{hint}</span>
        </button>
      ))}
    </Dialog>
  );
}
