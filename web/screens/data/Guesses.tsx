/** Each guess about a file, as a control. */
import { HEADERS, QUOTES, SEPARATORS, titleOf, useEncodings } from "../../panels/readingOptions";
import type { Options } from "../../state/intake";
import { Fold } from "../../widgets/Fold";
import { asChoices, Select } from "../../widgets/fields";
import type { FileAccount } from "./account";
import type { Affects } from "./reread";

interface Props {
  file: FileAccount;
  change: (changes: Options, affects: Affects) => void;
}

export function Columns({ file, change }: Props) {
  const { columns, label_column, text_columns, sheets, separator } = file;
  // Send the label and the text columns together, or Python would guess the missing one again.
  function choose(label: number | null, texts: number[], affects: Affects) {
    const chosen = { label_column: label, labelled: label !== null, text_columns: texts.length ? texts : null };
    change({ ...chosen, ...(label === null && file.format === "delimited" && { separator }) }, affects);
  }
  function toggle(column: number) {
    const others = text_columns.filter((each) => each !== column);
    const texts = others.length < text_columns.length ? others : [...others, column].sort((a, b) => a - b);
    choose(label_column, texts, "texts");
  }
  return (
    <div class="row data-guesses">
      {sheets.length > 1 && (
        <Select
          label={file.unit === "row" ? "Sheet" : "Part"}
          choices={asChoices(sheets)}
          value={file.sheet}
          onChange={(sheet) => change({ sheet, header: null }, "rows")}
        />
      )}
      <Select<number | null>
        label="Label column"
        choices={[...columns.map((name, at) => [at, name] as const), [null, "None: no labels yet"]]}
        value={label_column}
        onChange={(label) =>
          choose(
            label,
            text_columns.filter((each) => each !== label),
            "labels",
          )
        }
      />
      <fieldset class="data-text-columns">
        <legend>
          Text columns <span class="hint">one or more</span>
        </legend>
        <div>
          {columns.map((name, at) => (
            <label key={at} class="check" hidden={at === label_column}>
              <input
                type="checkbox"
                checked={text_columns.includes(at)}
                aria-disabled={text_columns.length === 1 && text_columns[0] === at}
                onClick={(event) => text_columns.length === 1 && text_columns[0] === at && event.preventDefault()}
                onChange={() => toggle(at)}
              />
              <bdi>{name}</bdi>
            </label>
          ))}
        </div>
      </fieldset>
    </div>
  );
}

export function LegacyEncoding({ file, change, guessed }: Props & { guessed: boolean }) {
  return (
    <div class={guessed ? "note warning row data-guesses" : "note row data-guesses"}>
      <p class="data-accents">
        {guessed && "This file is not Unicode, so its encoding is a guess. "}If this line looks wrong, choose another
        encoding: <q dir="auto">{file.accented_line}</q>
      </p>
      <Encoding file={file} change={change} />
    </div>
  );
}

function Encoding({ file, change }: Props) {
  const onChange = (encoding: string | null) => change({ encoding }, "nothing");
  return <Select label="Encoding" choices={useEncodings()} value={file.encoding} onChange={onChange} />;
}

export function Format({ file, change }: Props) {
  const { encoding, separator, quote, header, documents } = file;
  const encodings = useEncodings();
  const summary = [
    encoding && titleOf(encodings, encoding),
    separator && `${titleOf(SEPARATORS, separator).toLowerCase()} between cells`,
    header !== null && (header ? `header on ${file.unit} ${file.header_line}` : "no header"),
    documents && `each ${documents === "files" ? "file" : "line"} is a text`,
  ];
  return (
    <Fold title="Reading options" hint={summary.filter(Boolean).join(" · ")}>
      <div class="row data-guesses">
        {encoding && !file.accented_line && <Encoding file={file} change={change} />}
        {separator !== null && (
          <>
            <Select
              label="Separator"
              choices={SEPARATORS}
              value={separator}
              onChange={(separator) => change({ separator }, "rows")}
            />
            <Select label="Quotes" choices={QUOTES} value={quote} onChange={(quote) => change({ quote }, "rows")} />
          </>
        )}
        {header !== null && (
          <Select
            label="Header"
            choices={HEADERS}
            value={header}
            onChange={(header) => change({ header }, "nothing")}
          />
        )}
        {documents && (
          <Select
            label="One text is"
            choices={[
              ["files", "A whole file"],
              ["lines", "A line"],
            ]}
            value={documents}
            onChange={(documents) => change({ documents }, "rows")}
          />
        )}
      </div>
    </Fold>
  );
}
