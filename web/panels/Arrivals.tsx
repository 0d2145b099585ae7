/** Files dropped anywhere on the page, and the questions that an arriving file can raise. */

import { useEffect, useState } from "preact/hooks";
import { ask } from "../engine/bridge";
import type { Data, Options } from "../engine/views";
import { takeDrop } from "../state/folders";
import { awaitingUse, chooseUse, openQuestions, takeFiles, type Use, unreadable } from "../state/intake";
import { fileIds, opened, training } from "../state/work";
import { Button } from "../widgets/buttons";
import { Dialog } from "../widgets/Dialog";
import { type Choices, Select } from "../widgets/fields";
import { RowsPreview } from "./RowsPreview";
import { HEADERS, QUOTES, SEPARATORS, useEncodings } from "./readingOptions";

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
    // Load the encoding detector while the user picks a file. An error recurs, and is shown, when the file is read.
    const warmUp = () => ask("arrival.warm_up", {}).catch(() => {});
    addEventListener("dragenter", (event) => isOurs(event) && warmUp());
    addEventListener("click", ({ target }) => (target as Element).matches("input[type=file]") && warmUp());
  }, []);

  if (unreadable.value) return <HowToRead {...unreadable.value} />;
  if (openQuestions.value.length) return <TwoReadings key={openQuestions.value.length} />;
  const waiting = awaitingUse.value.map(({ data }) => data);
  return waiting.length ? <ChooseUse key={fileIds(waiting[0])[0]} waiting={waiting} /> : null;
}

function ChooseUse({ waiting: [data, ...later] }: { waiting: Data[] }) {
  return (
    <Dialog title="What is this file for?" onClose={() => chooseUse()}>
      <p>
        You are using <bdi>{(opened.value ?? training.value)?.name}</bdi>, and <bdi>{data.name}</bdi> has just been
        read.
      </p>
      {USES.filter(([use]) => use !== "add" || !opened.value).map(([use, title, hint]) => (
        <Button key={use} class="choice" onClick={() => chooseUse(use)}>
          {title} <span class="hint">{hint}</span>
        </Button>
      ))}
      <p class="hint" role="status">
        {later.length > 0 && (
          <>
            Next: <bdi>{later.map(({ name }) => name).join(", ")}</bdi>
          </>
        )}
      </p>
    </Dialog>
  );
}

/** A file that can be read in two ways, shown side by side. */
function TwoReadings() {
  const [{ name, cause, answers, retry }, ...later] = openQuestions.value;
  function answer(options?: Options) {
    openQuestions.value = later;
    if (options) retry(options);
  }
  return (
    <Dialog title="Which reading is right?" wide onClose={() => answer()}>
      <p>
        <bdi>{name}</bdi> can be read in two ways. {cause}
      </p>
      <div class="two-readings">
        {answers.map(([claim, preview]) => (
          <div key={claim} class="stack">
            <Button onClick={() => answer(preview.options)}>{claim}</Button>
            <RowsPreview preview={preview} />
          </div>
        ))}
      </div>
    </Dialog>
  );
}

/** A file that guessing could not read: the user says how, and it is tried again. */
function HowToRead({ name, doubt, retry }: NonNullable<typeof unreadable.value>) {
  const [options, setOptions] = useState<Options>({});
  const close = () => {
    unreadable.value = null;
  };
  const pick = <Name extends keyof Options>(option: Name, title: string, choices: Choices<Options[Name]>) => (
    <Select<Options[Name]>
      label={title}
      choices={[[null, "Guess"], ...choices]}
      value={options[option] ?? null}
      onChange={(value) => setOptions({ ...options, [option]: value })}
    />
  );
  function submit() {
    close();
    retry(options);
  }
  return (
    <Dialog title="How should this file be read?" onClose={close}>
      <p class="note warning">
        <bdi>{name}</bdi>: {doubt}
      </p>
      {pick("labelled", "Label column", [[false, "Read it without one, and let me choose from its columns"]])}
      {pick("words_as_blanks", "Words among numbers", [[true, "Read them as blanks"]])}
      {pick("encoding", "Encoding", useEncodings())}
      {pick("separator", "Separator", SEPARATORS)}
      {pick("quote", "Quotes", QUOTES)}
      {pick("header", "Header", HEADERS)}
      <div class="row">
        <Button class="primary" onClick={submit}>
          Read it again
        </Button>
      </div>
    </Dialog>
  );
}
