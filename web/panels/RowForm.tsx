import type { ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import type { FilledForm, RowControl, Work } from "../engine/views";
import { plural } from "../state/format";
import { useQuery } from "../state/query";
import { Answer } from "../widgets/Answer";
import { asChoices, Select, TextArea } from "../widgets/fields";
import "./row-form.css";

/** With more columns than this, the controls scroll. */
const MANY = 8;

interface Props {
  /** Its opened model, or else its training data, gives the columns. */
  work: Partial<Work>;
  /** A row in its written form. */
  value: string;
  /** `typed` tells a keystroke from a choice in a list. */
  onChange: (written: string, typed: boolean) => void;
  /** Whether a value that is no row shows a row of the data, and not a blank one. */
  orStart?: boolean;
  /** Whether each change is a step of the page's Undo, which then takes the place of the browser's. */
  inHistory?: boolean;
}

/** A control for each of a table's columns. */
export function RowForm({ work, value, orStart = false, ...props }: Props) {
  const query = useQuery("row_form.filled", { work, written: value, or_start: orStart });
  return (
    <Answer query={query} waiting="Reading the columns…">
      {(form) => form && <Controls form={form} value={value} {...props} />}
    </Answer>
  );
}

/** Python reads every row. One that was typed here is shown as typed, so that no keystroke waits for a reply. */
function Controls({ form, value, onChange, inHistory }: { form: FilledForm } & Omit<Props, "work">) {
  const [last, setLast] = useState<{ written: string; text: string; cells: Map<string, string> }>();
  const draft = last?.written === value ? last : undefined;
  const text = draft?.text ?? form.text;
  const cells = new Map(form.controls.map(({ name, value }) => [name, draft?.cells.get(name) ?? value]));
  function write(text: string, cells: Map<string, string>, typed: boolean) {
    const line = [...cells].map(([name, cell]) => `${name} = ${cell}`).join("; ");
    const written = form.textName === null ? line : `${text}\n${line}`;
    setLast({ written, text, cells });
    onChange(written, typed);
  }
  const typing = { "data-in-history": inHistory || undefined, spellcheck: false };
  return (
    <div class="stack tight">
      {form.textName !== null && (
        <TextArea {...typing} label={form.textName} rows={2} value={text} onChange={(to) => write(to, cells, true)} />
      )}
      {cells.size > MANY && <p class="hint">{plural(cells.size, "column")}, in a box that scrolls</p>}
      <fieldset class={cells.size > MANY ? "row-form many" : "row-form"} aria-label="The row’s values">
        {form.controls.map((control) => {
          const { name, kind, choices } = control;
          const cell = cells.get(name) ?? "";
          const set = (to: string) => write(text, new Map(cells).set(name, to), kind !== "choice");
          return kind === "choice" ? (
            <Select
              key={name}
              label={name}
              choices={[["", "(blank)"], ...asChoices(choices)]}
              value={cell}
              onChange={set}
            />
          ) : (
            <TypedCell
              key={name}
              {...typing}
              control={control}
              value={cell}
              onInput={(event) => set(event.currentTarget.value)}
            />
          );
        })}
      </fieldset>
    </div>
  );
}

/** A number is typed as text, because a browser's number field hides a decimal comma or a word from the page. */
function TypedCell({
  control,
  ...attributes
}: { control: RowControl } & Pick<ComponentProps<"input">, "value" | "onInput">) {
  const { name, kind, choices, hint, problem } = control;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{name}</label>
      <input
        {...attributes}
        id={id}
        autocomplete="off"
        list={kind === "search" ? `${id}-choices` : undefined}
        aria-invalid={problem !== null}
        aria-describedby={`${id}-hint`}
      />
      <span id={`${id}-hint`} class="hint" aria-live="polite">
        {problem ?? hint}
      </span>
      {kind === "search" && (
        <datalist id={`${id}-choices`}>
          {choices.map((choice) => (
            <option key={choice} value={choice} />
          ))}
        </datalist>
      )}
    </div>
  );
}
