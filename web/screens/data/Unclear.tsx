import { useState } from "preact/hooks";
import { type Options, unclear } from "../../state/intake";
import { Dialog } from "../../widgets/Dialog";
import { Choice, HEADERS, QUOTES, SEPARATORS, useEncodings } from "./Choice";

/** A file that guessing could not read: the user says how, and it is tried again. */
export function Unclear({ name, doubt, retry }: NonNullable<typeof unclear.value>) {
  const [options, setOptions] = useState<Options>({});
  const close = () => {
    unclear.value = null;
  };
  const pick = (option: string, title: string, choices: readonly (readonly [string | boolean, string])[]) => (
    <Choice<Options[string]>
      title={title}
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
      {pick("encoding", "Encoding", useEncodings())}
      {pick("separator", "Separator", SEPARATORS)}
      {pick("quote", "Quotes", QUOTES)}
      {pick("header", "Header", HEADERS)}
      <div class="row">
        <button type="button" class="primary" onClick={submit}>
          Read it again
        </button>
      </div>
    </Dialog>
  );
}
