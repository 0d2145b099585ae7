import { useState } from "preact/hooks";
import type { Slot } from "../../engine/views";
import { BeingRead, Credit, Examples, TestSlot, TrainingSlot, takeTraining } from "../../panels/sources";
import { beingRead, example } from "../../state/intake";
import { hidden } from "../../state/presentation";
import { openPanel } from "../../state/route";
import { slots, subjectOf } from "../../state/work";
import { LinkButton } from "../../widgets/buttons";
import { FolderButton } from "../../widgets/FileSlot";
import { choicesFrom, Segmented } from "../../widgets/fields";
import { Contents } from "./Contents";
import { TablesFold } from "./TablesFold";
import "./data.css";

const SLOTS = choicesFrom<Slot>({ training: "Training rows", test: "Test rows", batch: "Rows to classify" });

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
      {filled.length > 1 && <Segmented label="Look at" choices={filled} value={slot} onChange={setChosen} />}
      {beingRead.value && <BeingRead />}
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
  return (
    <div class="columns data-slots">
      <div class="stack tight">
        <TrainingSlot />
        <p>
          Or <LinkButton onClick={() => openPanel("paste")}>type or paste rows</LinkButton>, or{" "}
          <FolderButton title="choose a folder" onFiles={takeTraining} />.
        </p>
      </div>
      <TestSlot />
    </div>
  );
}
