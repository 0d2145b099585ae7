import { useState } from "preact/hooks";
import { labelling, labelWork } from "../../state/labelling";
import { useQuery } from "../../state/query";
import type { Json } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { ClassName } from "../../widgets/ClassName";
import { Pager } from "../../widgets/Pager";
import { SortHeading } from "../../widgets/SortHeading";
import { sureness } from "./Card";
import { Explained } from "./Explained";

const ORIGINS = { predicted: "Predicted", waiting: "To review", reviewed: "Reviewed", given: "Given" };
const COLUMNS = { row: "Row", text: "Text", label: "Label", confidence: "Confidence", origin: "Source" };
const SIZE = 20;

interface Row {
  id: number;
  place: string | null;
  text: string;
  label: string | null;
  confidence: number | null;
  origin: keyof typeof ORIGINS;
}

/** The reply of `label_table.rows`. */
interface Page {
  total: number;
  classes: string[];
  calibration: Json;
  rows: Row[];
}

const AT_FIRST = {
  search: "",
  label: null as string | null,
  origin: "new" as string | null,
  sort: "row",
  descending: false,
  start: 0,
};

export function Results() {
  const [view, setView] = useState(AT_FIRST);
  const [explained, explain] = useState<number | null>(null);
  const change = (changes: Partial<typeof view>) => setView({ ...view, start: 0, ...changes });
  const params = { work: labelWork.value, target: labelling.value.target, size: SIZE, ...view };
  const page = useQuery<Page>("label.rows", params);

  const heading = ([sort, title]: [string, string]) => (
    <SortHeading key={sort} class={`label-${sort}`} sort={sort} title={title} order={view} onChange={change} />
  );

  return (
    <section class="stack">
      <h2>Results</h2>
      <div class="label-filters">
        <label class="field">
          Search the texts
          <input
            type="search"
            dir="auto"
            value={view.search}
            onInput={(event) => change({ search: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          Class
          <select value={view.label ?? ""} onChange={(event) => change({ label: event.currentTarget.value || null })}>
            <option value="">Any</option>
            {page.value?.classes.map((label) => (
              <option key={label} value={label}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Source
          <select value={view.origin ?? ""} onChange={(event) => change({ origin: event.currentTarget.value || null })}>
            <option value="new">Had no label</option>
            {Object.entries(ORIGINS).map(([origin, title]) => (
              <option key={origin} value={origin}>
                {title}
              </option>
            ))}
            <option value="">Any</option>
          </select>
        </label>
      </div>
      <Answer query={page} waiting="Classifying the rows…">
        {({ rows, total }) =>
          total === 0 ? (
            <p class="waiting">No row matches.</p>
          ) : (
            <div class="stack">
              <table class="label-results" aria-label="Results">
                <thead>
                  <tr>{Object.entries(COLUMNS).map(heading)}</tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <Result key={row.id} row={row} onOpen={() => explain(row.id)} />
                  ))}
                </tbody>
              </table>
              <Pager start={view.start} size={SIZE} total={total} onChange={(start) => change({ start })} />
            </div>
          )
        }
      </Answer>
      {explained !== null && (
        <Explained row={explained} calibration={page.value?.calibration ?? null} onClose={() => explain(null)} />
      )}
    </section>
  );
}

function Result({ row, onOpen }: { row: Row; onOpen: () => void }) {
  return (
    <tr class={row.origin === "waiting" ? "label-waiting" : ""}>
      <td class="label-row">{row.place ?? "added"}</td>
      <th scope="row" class="label-text">
        <button type="button" class="label-open" aria-haspopup="dialog" onClick={onOpen}>
          <span class="label-excerpt" dir="auto">
            {row.text || "(no text)"}
          </span>
        </button>
      </th>
      <td class="label-label">{row.label !== null && <ClassName label={row.label} />}</td>
      <td class="label-confidence">{row.confidence !== null && sureness(row.confidence)}</td>
      <td class="label-origin">{ORIGINS[row.origin]}</td>
    </tr>
  );
}
