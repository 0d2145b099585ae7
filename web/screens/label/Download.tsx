import { useState } from "preact/hooks";
import { labelling, labelWork, rowsToLabel } from "../../state/labelling";
import { useQuery } from "../../state/query";
import { Answer } from "../../widgets/Answer";
import { downloadView, stem } from "../../widgets/download";
import { plural, whole } from "../../widgets/format";
import { Segmented } from "../../widgets/Segmented";

const FORMATS = [
  ["xlsx", "Excel (xlsx)"],
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
] as const;

const SOURCES = {
  given: "Given",
  reviewed: "Reviewed",
  predicted: "Predicted",
  waiting: "Left empty",
};

/** The reply of `label_export.preview`. */
interface Preview extends Record<keyof typeof SOURCES, number> {
  format: string;
  notes: string[];
  refusal: string | null;
}

export function Download() {
  const [format, setFormat] = useState<string | null>(null);
  const [posteriors, setPosteriors] = useState(false);
  const [guesses, setGuesses] = useState(false);
  const [writing, setWriting] = useState(false);
  const params = { work: labelWork.value, target: guesses ? null : labelling.value.target, format, posteriors };
  const query = useQuery<Preview>("label.preview", params);

  function content(preview: Preview) {
    const chosen = format ?? preview.format;
    const name = `${stem(rowsToLabel.value?.name ?? "")}-labelled.${chosen}`;
    async function write() {
      if (writing) return;
      setWriting(true);
      await downloadView("label.file", { ...params, format: chosen }, name);
      setWriting(false);
    }
    return (
      <div class="columns">
        <section class="stack">
          <h2>Your rows, with their labels</h2>
          <Segmented legend="Format" choices={FORMATS} value={chosen} onChange={setFormat} />
          <div>
            <label class="check">
              <input type="checkbox" checked={posteriors} onChange={() => setPosteriors(!posteriors)} />
              Add a column of probabilities for each class
            </label>
            {labelling.value.target !== null && (preview.waiting > 0 || guesses) && (
              <label class="check">
                <input type="checkbox" checked={guesses} onChange={() => setGuesses(!guesses)} />
                Fill in the unreviewed rows with best guesses, giving up the target
              </label>
            )}
          </div>
          {preview.refusal ? (
            <p class="note error" role="alert">
              {preview.refusal}
            </p>
          ) : (
            <p>
              <button type="button" class="primary" aria-disabled={writing} onClick={write}>
                {writing ? "Writing" : "Download"} <bdi>{name}</bdi>
              </button>
            </p>
          )}
        </section>
        <section class="stack card">
          <h3>What will be in the file</h3>
          <dl class="label-figures">
            {Object.entries(SOURCES).map(([source, title]) => (
              <div key={source}>
                <dt>{title}</dt>
                <dd>{whole(preview[source as keyof typeof SOURCES])}</dd>
              </div>
            ))}
          </dl>
          {preview.waiting > 0 && (
            <p class="note warning">
              {plural(preview.waiting, "row")} still to review will be in the file with an empty label.
            </p>
          )}
          <ul class="stack tight label-notes">
            {preview.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </section>
      </div>
    );
  }
  return (
    <Answer query={query} waiting="Labelling the rows with all that the model has learnt…">
      {content}
    </Answer>
  );
}
