import { site } from "../engine/site";
import type { SettingValues, TypedTables } from "../engine/views";
import { useQuery } from "../state/query";
import { Button } from "../widgets/buttons";
import { once } from "../widgets/once";
import { Scroll } from "../widgets/tables";

interface Props {
  value: TypedTables;
  onChange: (value: TypedTables) => void;
  settings?: SettingValues;
}

export const useCheck = (value: TypedTables, settings: SettingValues = {}) =>
  useQuery("tables.check", { work: { settings }, ...value });

/** Known from the build, so that the grid has its shape before Python has started. */
export const hasAbsences = (settings?: SettingValues) =>
  site.preview["tables.with_absences"].some((name) => name === settings?.variant);

const without = <T,>(items: T[], place: number): T[] => items.toSpliced(place, 1);

/** A model as a grid: a column for each class, and a row for each word. */
export function TableEditor({ value, onChange, settings }: Props) {
  const { kind, classes, words } = value;
  const check = useCheck(value, settings).value;
  const absences = hasAbsences(settings);
  const counts = kind === "counts";
  const change = (changes: Partial<TypedTables>) => onChange({ ...value, ...changes });
  const nameOf = (c: number) => classes[c][0].trim() || `class ${c + 1}`;

  const removeClass = (c: number) =>
    change({ classes: without(classes, c), words: words.map(([word, values]) => [word, without(values, c)]) });
  const addClass = () =>
    change({ classes: [...classes, ["", ""]], words: words.map(([word, values]) => [word, [...values, ""]]) });
  const addWord = () => change({ words: [...words, ["", classes.map(() => "")]] });

  // Rows and columns are keyed by place, because their names change with every keystroke.
  return (
    <div class="stack tight table-editor">
      <Scroll>
        <table aria-label={`Table of ${kind}`}>
          <thead>
            <tr>
              <td colSpan={absences ? 2 : 1} />
              {classes.map(([label, size], c) => (
                <th scope="col" key={c}>
                  <Name
                    what={`class ${c + 1}`}
                    value={label}
                    onInput={(typed) => change({ classes: classes.with(c, [typed, size]) })}
                    onRemove={classes.length > 2 ? () => removeClass(c) : undefined}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row" colSpan={absences ? 2 : 1}>
                {counts ? "Documents" : "Prior"}
              </th>
              {classes.map(([label, size], c) => (
                <Value
                  key={c}
                  name={`${counts ? "Documents" : "Prior"} of ${nameOf(c)}`}
                  value={size}
                  valid={check?.classes[c]}
                  onInput={(typed) => change({ classes: classes.with(c, [label, typed]) })}
                />
              ))}
            </tr>
          </tbody>
          {words.map(([word, values], w) => (
            <tbody key={w}>
              <tr>
                <th scope="rowgroup" rowSpan={absences ? 2 : 1}>
                  <Name
                    what={`word ${w + 1}`}
                    value={word}
                    onInput={(typed) => change({ words: words.with(w, [typed, values]) })}
                  />
                </th>
                {absences && <State present />}
                {values.map((cell, c) => (
                  <Value
                    key={c}
                    name={`${word.trim() || `word ${w + 1}`} in ${nameOf(c)}`}
                    value={cell}
                    valid={check?.words[w]?.[c]}
                    onInput={(typed) => change({ words: words.with(w, [word, values.with(c, typed)]) })}
                  />
                ))}
                <td>
                  {words.length > 1 && (
                    <Remove what={`word ${w + 1}`} onClick={() => change({ words: without(words, w) })} />
                  )}
                </td>
              </tr>
              {absences && (
                <tr>
                  <State />
                  {values.map((_, c) => (
                    <td key={c} class="table-derived">
                      <span>{check?.absent[w]?.[c] ?? "–"}</span>
                    </td>
                  ))}
                </tr>
              )}
            </tbody>
          ))}
          {!absences && (
            <tfoot>
              <tr>
                <th scope="row">{counts ? "All words" : "Sum of the words"}</th>
                {classes.map((_, c) => (
                  <td key={c} class="table-derived">
                    <span>{check?.sums[c] ?? "–"}</span>
                  </td>
                ))}
              </tr>
            </tfoot>
          )}
        </table>
      </Scroll>
      <div class="row">
        <Button onClick={addWord}>Add a word</Button>
        <Button onClick={addClass}>Add a class</Button>
      </div>
      <div role="status">
        {check?.problem && <p class="note warning">{check.problem}</p>}
        {check && check.notes.length > 0 && <p class="note">{check.notes.join(" ")} The values are used as typed.</p>}
      </div>
    </div>
  );
}

interface Typed {
  value: string;
  onInput: (typed: string) => void;
}

const typing = ({ value, onInput }: Typed) => ({
  value,
  autocomplete: "off",
  autocapitalize: "off" as const,
  spellcheck: false,
  onInput: (event: { currentTarget: HTMLInputElement }) => onInput(event.currentTarget.value),
});

function Name({ what, onRemove, ...typed }: Typed & { what: string; onRemove?: () => void }) {
  return (
    <span class="table-name">
      <input aria-label={`Name of ${what}`} placeholder={what} dir="auto" {...typing(typed)} />
      {onRemove && <Remove what={what} onClick={onRemove} />}
    </span>
  );
}

const Remove = ({ what, onClick }: { what: string; onClick: () => void }) => (
  <Button class="quiet table-remove" aria-label={`Remove ${what}`} onClick={once(onClick)}>
    ×
  </Button>
);

function Value({ name, valid, ...typed }: Typed & { name: string; valid?: boolean }) {
  return (
    <td>
      <input aria-label={name} aria-invalid={valid === false && typed.value !== ""} {...typing(typed)} />
    </td>
  );
}

const State = ({ present }: { present?: boolean }) => (
  <th scope="row" class="table-state">
    = {present ? 1 : 0} <span class="hint">{present ? "present" : "absent"}</span>
  </th>
);
