import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Data, FileAccount, FirstCells, Options, Slot } from "../../engine/views";
import { nameOfPart } from "../../state/files";
import { plural, whole } from "../../state/format";
import { hasCells, withRolesOf } from "../../state/roles";
import { Alert } from "../../widgets/Answer";
import { LinkButton } from "../../widgets/buttons";
import { once } from "../../widgets/once";
import { Columns, Format, LegacyEncoding } from "./Guesses";
import { FirstRows, ManyRoles } from "./Roles";
import { removePart, reread } from "./reread";

const PLACES_SHOWN = 8;
const FORMATS: Record<string, string> = {
  delimited: "Text",
  xlsx: "Excel workbook",
  xls: "Excel workbook",
  ods: "OpenDocument workbook",
  typed: "Typed rows",
  json: "JSON",
  jsonl: "JSON Lines",
  arff: "Weka ARFF",
  fasttext: "fastText",
  mail: "Mail",
  folder: "Folder",
};

interface Props {
  slot: Slot;
  data: Data;
  at: number;
  files: FileAccount[];
  firstRows: FirstCells[];
}

/** How one file was read: its first rows, each guess as a control, and what became of every row. */
export function FileReading({ slot, data, at, files, firstRows }: Props) {
  // Choices made while the file is still being read add up, and only the last reading counts.
  const asked = useSignal<Options>({});
  const file = withRolesOf(asked.value, files[at]);
  const [refusal, setRefusal] = useState<{ message: string } | null>(null);
  const attempt = (action: Promise<void>) =>
    action.then(
      () => setRefusal(null),
      (error: Error) => setRefusal(error.name === "AbortError" ? null : { message: error.message }),
    );
  async function change(changes: Options) {
    const all = { ...asked.value, ...changes };
    asked.value = all;
    await attempt(reread(slot, at, all, () => asked.value === all));
    if (asked.value === all) asked.value = {};
  }
  const part = data.parts[at];
  const names = data.parts.map(nameOfPart);
  const options = part && "files" in part ? part.options : null;
  return (
    <section class="card stack">
      <header class="row data-file">
        <h2>
          <bdi>{names.length > 1 ? names[at] : data.name}</bdi>
        </h2>
        <span class="soft">
          {hasCells(file) && file.format === "delimited" ? "Table" : (FORMATS[file.format] ?? file.format)} ·{" "}
          {plural(file.rows, "row")}
        </span>
        {names.length > 1 && names.length === files.length && (
          <LinkButton onClick={once(() => attempt(removePart(at, files)))}>Take this file out</LinkButton>
        )}
      </header>
      {options && <Columns file={file} change={change} />}
      {refusal && <Alert message={refusal.message} />}
      <FirstRows file={file} firstRows={firstRows} change={options && change} />
      {options && file.columns.length > 2 && <ManyRoles file={file} change={change} />}
      {file.accented_line && <LegacyEncoding file={file} change={change} guessed={!options?.encoding} />}
      <SkippedRows file={file} />
      {(file.merged.length > 0 || options?.merge_spellings === false) && (
        <Merges file={file} onToggle={() => change({ merge_spellings: !file.merged.length })} />
      )}
      {options && <Format file={file} options={options} change={change} />}
    </section>
  );
}

function SkippedRows({ file: { skipped, notes, unit } }: { file: FileAccount }) {
  const [all, setAll] = useState(false);
  return (
    <ul class="data-ledger">
      {!skipped.length && <li>No row was skipped.</li>}
      {skipped.map(({ reason, count, places }) => {
        const shown = all ? places : places.slice(0, PLACES_SHOWN);
        return (
          <li key={reason}>
            {whole(count)} skipped, {reason}: {count === 1 ? unit : `${unit}s`} <bdi>{shown.join(", ")}</bdi>
            {count > shown.length && (all ? ` and ${whole(count - shown.length)} more` : " ")}
            {places.length > shown.length && (
              <LinkButton onClick={() => setAll(true)}>and {whole(count - shown.length)} more</LinkButton>
            )}
            .
          </li>
        );
      })}
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );
}

function Merges({ file: { merged }, onToggle }: { file: FileAccount; onToggle: () => void }) {
  return (
    <p class="note">
      {merged.length ? "Spellings of one label were merged: " : "Labels that differ by case or spaces are kept apart"}
      {merged.slice(0, PLACES_SHOWN).map(({ spelling, label }, at) => (
        <span key={spelling} class="data-spelling">
          {at > 0 && ", "}“<bdi>{spelling}</bdi>” into “<bdi>{label}</bdi>”
        </span>
      ))}
      {merged.length > PLACES_SHOWN && ` and ${whole(merged.length - PLACES_SHOWN)} more`}.{" "}
      <LinkButton onClick={onToggle}>{merged.length ? "Keep them apart" : "Merge them"}</LinkButton>
    </p>
  );
}
