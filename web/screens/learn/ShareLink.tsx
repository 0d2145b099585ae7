import { useState } from "preact/hooks";
import { TITLES } from "../../shell/Header";
import { isShared, ownStopList, type Pairs, written } from "../../state/address";
import { example } from "../../state/intake";
import { HIDEABLE, hidden } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { route, TABS, tab } from "../../state/route";
import type { Form } from "../../state/settings";
import { batch, type Data, opened, test, text, training } from "../../state/work";
import { CopyButton } from "../../widgets/CopyButton";
import { Fold } from "../../widgets/Fold";
import { toggled } from "./parts/toggled";
import "./teacher/teacher.css";

const LONGEST_TEXT = 500;

/** Reviewing another file under Label copies its rows into the training data. */
const hasBorrowedRows = (data: Data) => data.edits.some((edit) => "from" in edit);

/** A link to what is on the screen. Typed data goes into it only when that is ticked; uploaded data never does. */
export function ShareLink() {
  const [hide, setHide] = useState([...hidden.value]);
  const [screen, setScreen] = useState<string>(tab.value);
  const [sharing, setSharing] = useState(false);
  const [sharingStopList, setSharingStopList] = useState(false);
  const stopList = ownStopList();
  const [model, data] = [opened.value, training.value];
  const typed = model ? "tables" in model && "table" : data?.typed && !hasBorrowedRows(data) && "rows";
  const isExample = !model && !!example.value;
  const shared = useQuery<Pairs>("save.share_link", sharing && typed ? { work: { training: data, model } } : null);
  // Beside an uploaded file, the text on Try may be one of its rows.
  const mayBeUploaded = [test.value, batch.value].some((other) => other && !other.typed);
  const hasText = text.value !== "" && text.value.length <= LONGEST_TEXT && !mayBeUploaded;
  const canShare = typed || (isExample && hasText);

  const rest = [...route.value].filter((pair) => !["tab", "hide"].includes(pair[0]) && !isShared(pair));
  const pairs: Pairs = [["tab", screen], ...rest];
  if (stopList && sharingStopList) pairs.push(["set.stop_words", String(stopList)]);
  if (hide.length) pairs.push(["hide", hide.join(",")]);
  const holdsData = sharing && canShare && (!typed || (!!shared.value && !shared.updating));
  if (holdsData) pairs.push(...(shared.value ?? []), ...(hasText ? ([["text", text.value]] as Pairs) : []));
  const link = new URL(`#${written(pairs)}`, location.href).href;

  return (
    <div class="stack tight">
      <label class="field">
        Link
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <div class="row">
        <CopyButton title="Copy the link" text={() => link} />
        <label class="row">
          Opens at
          <select value={screen} onChange={(event) => setScreen(event.currentTarget.value)}>
            {TABS.map((name) => (
              <option key={name} value={name}>
                {TITLES[name]}
              </option>
            ))}
          </select>
        </label>
      </div>
      <p class="hint" role="status">
        It brings {isExample && "this example, "}these settings
        {stopList && !sharingStopList && " (but not your stop list)"} and any seed.{" "}
        {holdsData
          ? "It holds what you typed: anyone who gets the link can read that."
          : typed || isExample
            ? "It holds none of your texts."
            : "Uploaded data never goes into a link: send the file separately."}
        {isExample && !!data?.edits.length && " Your edits to the example are not in it."}
        {location.protocol === "file:" && " This page is a file on your disk, so the link works on this computer only."}
      </p>
      {canShare && (
        <label class="check">
          <input type="checkbox" checked={sharing} onChange={() => setSharing(!sharing)} />
          Share {typed && `my typed ${typed}`}
          {typed && hasText && " and "}
          {hasText && "the text on Try"} inside the link
        </label>
      )}
      {stopList && (
        <label class="check">
          <input type="checkbox" checked={sharingStopList} onChange={() => setSharingStopList(!sharingStopList)} />
          Share my stop list inside the link
        </label>
      )}
      {shared.error && <p class="note warning">{shared.error}</p>}
      <Fold title="Hide controls" hint="for a simpler page; it locks nothing">
        <Hideable hide={hide} onChange={setHide} />
      </Fold>
    </div>
  );
}

function Hideable({ hide, onChange }: { hide: string[]; onChange: (hide: string[]) => void }) {
  const fields = useQuery<Form>("settings.form", {}).value?.fields ?? [];
  const groups = [
    ["Parts of the page", [...HIDEABLE]],
    ["Single settings", fields.map(({ name, title }) => [name, title])],
  ] as const;
  return groups.map(([legend, controls]) => (
    <fieldset key={legend} class="hideable">
      <legend>{legend}</legend>
      {controls.map(([name, title]) => (
        <label key={name} class="check">
          <input type="checkbox" checked={hide.includes(name)} onChange={() => onChange(toggled(hide, name))} />
          {title}
        </label>
      ))}
    </fieldset>
  ));
}
