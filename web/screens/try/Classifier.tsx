import { site } from "../../engine/site";
import { chance } from "../../panels/summary";
import { change } from "../../state/history";
import { report } from "../../state/notice";
import { useQuery } from "../../state/query";
import { changeSettings } from "../../state/settings";
import { hasModel, opened, preset, text, work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Button } from "../../widgets/buttons";
import { TextArea } from "../../widgets/fields";
import { VerdictView } from "../../widgets/Verdict";

interface Props {
  samples: readonly string[];
  question?: string;
  /** Whether the build has worked out these samples' verdicts. */
  previewed: boolean;
}

/** The text box, and the prediction that follows it. */
export function Classifier({ samples, question, previewed }: Props) {
  const live = useQuery("classify.text", hasModel.value ? { work: work.value, text: text.value } : null);
  const built = previewed ? site.preview["classify.text"][samples.indexOf(text.value)] : undefined;
  const query = built && !live.value ? { value: built, updating: false, cancelled: false } : live;
  const type = (typed: string) => change("Type a text", { text: typed }, true);
  return (
    <>
      <TextArea
        label="Text to classify"
        class="specimen"
        data-in-history
        rows={2}
        spellcheck={false}
        placeholder={question ?? "Type or paste a text"}
        value={text.value}
        onChange={type}
      />
      {samples.length > 0 && (
        <div class="row samples">
          <span class="hint">Or try</span>
          {samples.map((sample) => (
            <Button
              key={sample}
              class="chip"
              dir="auto"
              title={sample}
              aria-pressed={sample === text.value}
              onClick={() => change("Try a sample", { text: sample })}
            >
              {sample}
            </Button>
          ))}
        </div>
      )}
      <Answer query={query} waiting="Training…">
        {(verdict) => (
          <div class="stack">
            {verdict.offerLetters && !opened.value && (
              <p class="note">
                Is each letter meant to be a word?{" "}
                <Button
                  onClick={() => changeSettings("Treat each letter as a word", { tokens: "characters" }).catch(report)}
                >
                  Treat each letter as a word
                </Button>
              </p>
            )}
            <VerdictView verdict={verdict} />
            {live.value && !verdict.blank && <Confidence />}
          </div>
        )}
      </Answer>
    </>
  );
}

/** The line under a posterior that says how far to trust it. */
function Confidence() {
  const typedIn = opened.value && "tables" in opened.value;
  const params = preset.value || typedIn ? null : { work: work.value, text: text.value };
  const { value, updating } = useQuery("quality.confidence", params);
  if (!params || (value ? !value.answered : !updating)) return null;
  if (!value) return <p class="hint">Calibrating the confidence…</p>;
  if (value.confidence === null) {
    return (
      <p class="hint">
        The confidence can’t be calibrated:{" "}
        {opened.value
          ? "this model was saved without a calibration."
          : `too few rows. It takes predictions for ${value.rowsNeeded} different texts.`}{" "}
        The posterior is often too sure.
      </p>
    );
  }
  return (
    <p class="answer" aria-busy={updating}>
      Calibrated confidence: <strong>{chance(value.confidence)}</strong>.{" "}
      <span class="hint">That is how often predictions like this one were right on held-out rows.</span>
    </p>
  );
}
