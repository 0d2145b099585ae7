import { useState } from "preact/hooks";
import { run } from "../../state/activity";
import { report } from "../../state/notice";
import { useQuery } from "../../state/query";
import { addEdit, type Data, type Slot } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { ClassName } from "../../widgets/ClassName";
import { plural } from "../../widgets/format";
import { Pager } from "../../widgets/Pager";
import { type Account, about, type Only, type Row, type RowPage } from "./account";
import { Choice } from "./Choice";
import { type Draft, RowEditor } from "./RowEditor";

const FLAGS: Record<string, string> = {
  conflicts: "One text, several labels",
  duplicates: "Repeated texts",
  empty: "Empty texts",
  tiny: "Tiny classes",
};

interface Props {
  slot: Slot;
  data: Data;
  account: Account;
  only: Only;
  onOnly: (only: Only) => void;
}

export function Rows({ slot, data, account, only, onOnly }: Props) {
  const [query, setQuery] = useState("");
  const [draft, setDraft] = useState<Draft | null>(null);
  // A place in one list of rows means nothing in another.
  const list = JSON.stringify([query, only]);
  const [place, setPlace] = useState({ list, start: 0 });
  const params = about(slot, data);
  const page = useQuery<RowPage>("data.rows", { ...params, query, only, start: place.list === list ? place.start : 0 });

  const filters: [Only, string][] = [
    [null, "All rows"],
    [{ label: null }, "Not labelled"],
    ...Object.entries(FLAGS).map(([flag, title]): [Only, string] => [{ flag }, title]),
    ...account.classes.map(({ label }): [Only, string] => [{ label }, `Class: ${label}`]),
  ];
  const filter = filters.find(([each]) => JSON.stringify(each) === JSON.stringify(only));
  if (!filter) filters.push([only, "A class that is gone"]);
  const edit = ({ id, label }: Row) =>
    run<string>("data.text", { ...params, row: id }).then((text) => setDraft({ id, label, text }), report);
  function added() {
    setQuery("");
    onOnly(null);
    setPlace({ list, start: 0 });
  }

  return (
    <>
      <div class="data-guesses">
        <label class="field data-search">
          Search the texts
          <input type="search" dir="auto" value={query} onInput={(event) => setQuery(event.currentTarget.value)} />
        </label>
        <Choice title="Show" choices={filters} value={filter ? filter[0] : only} onChange={onOnly} />
        <button type="button" onClick={() => setDraft({ label: null, text: "" })}>
          Add a row
        </button>
      </div>
      <Answer query={page}>
        {({ rows, ...pages }) => (
          <div class="stack tight">
            <p class="hint" role="status">
              {pages.total ? plural(pages.total, "row") : "No rows match."}
            </p>
            {rows.length > 0 && <RowTable rows={rows} slot={slot} onEdit={edit} />}
            <Pager {...pages} onChange={(start) => setPlace({ list, start })} />
          </div>
        )}
      </Answer>
      {draft && (
        <RowEditor slot={slot} draft={draft} classes={account.classes} onAdded={added} onClose={() => setDraft(null)} />
      )}
    </>
  );
}

interface TableProps {
  rows: Row[];
  slot: Slot;
  onEdit: (row: Row) => void;
}

function RowTable({ rows, slot, onEdit }: TableProps) {
  return (
    <table class="data-rows">
      <caption class="unseen">Rows</caption>
      <thead>
        <tr>
          <th scope="col" class="data-unit">
            row
          </th>
          <th scope="col">Class</th>
          <th scope="col">Text</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => {
          const name = row.place === null ? "an added row" : `row ${row.place}`;
          // Keyed by position, so that focus stays in the list when its row is removed.
          return (
            <tr key={at}>
              <th scope="row" class="hint">
                <bdi>{row.place ?? "added"}</bdi>
              </th>
              <td>{row.label === null ? <i class="soft">not labelled</i> : <ClassName label={row.label} />}</td>
              <td dir="auto">{row.excerpt || <i class="soft">empty</i>}</td>
              <td class="number">
                <button type="button" class="link" aria-label={`Edit ${name}`} onClick={() => onEdit(row)}>
                  Edit
                </button>
                <button
                  type="button"
                  class="link"
                  aria-label={`Remove ${name}`}
                  onClick={() => addEdit({ kind: "remove", row: row.id }, slot)}
                >
                  Remove
                </button>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
