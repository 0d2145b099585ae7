import { useState } from "preact/hooks";
import { arriving, example } from "../../state/intake";
import { hidden } from "../../state/presentation";
import { panel } from "../../state/route";
import { type Slot, slots, subjectOf } from "../../state/work";
import { FolderButton } from "../../widgets/FileSlot";
import { Segmented } from "../../widgets/Segmented";
import { TablesFold } from "../tables/TablesFold";
import { Contents } from "./Contents";
import { Credit, Examples } from "./Examples";
import { TestSlot, TrainingSlot, takeTraining } from "./Slots";
import "./data.css";

const SLOTS: [Slot, string][] = [
  ["training", "Training rows"],
  ["test", "Test rows"],
  ["batch", "Rows to classify"],
];

export function Data() {
  const [chosen, setChosen] = useState<Slot>("training");
  const filled = SLOTS.filter(([slot]) => slots[slot].value);
  const slot = slots[chosen].value ? chosen : filled[0]?.[0];
  const data = slot && slots[slot].value;
  return (
    <>
      <h1>Data</h1>
      <section class="stack" aria-label="Sources">
        {!hidden.value.has("own-data") && <OwnData />}
        <div class="row">
          <span class="hint">Examples</span>
          <Examples />
        </div>
        {example.value && <Credit of={example.value} />}
      </section>
      {filled.length > 1 && <Segmented legend="Look at" choices={filled} value={slot} onChange={setChosen} />}
      {arriving.value && (
        <p class="waiting" role="status">
          Reading <bdi>{arriving.value}</bdi>…
        </p>
      )}
      {data ? (
        <Contents key={slot + subjectOf({ training: data })} slot={slot} data={data} />
      ) : (
        <p class="soft">Choose a file or an example, and its rows and classes will be shown here.</p>
      )}
      <TablesFold />
    </>
  );
}

function OwnData() {
  const paste = () => {
    panel.value = "paste";
  };
  return (
    <div class="columns data-slots">
      <div class="stack tight">
        <TrainingSlot />
        <p>
          Or{" "}
          <button type="button" class="link" onClick={paste}>
            type or paste rows
          </button>
          , or <FolderButton title="choose a folder" onFiles={takeTraining} />.
        </p>
      </div>
      <TestSlot />
    </div>
  );
}
