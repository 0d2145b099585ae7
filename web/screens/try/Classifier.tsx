import { report } from "../../state/notice";
import { preview } from "../../state/overview";
import { useQuery } from "../../state/query";
import { changeSettings } from "../../state/settings";
import { hasModel, opened, text, work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { type Verdict, VerdictView } from "../../widgets/Verdict";
import { Confidence } from "../quality/Confidence";

interface Props {
  samples: readonly string[];
  question?: string;
  /** Whether the build has worked out these samples' verdicts. */
  previewed: boolean;
}

/** The text box, and the prediction that follows it. */
export function Classifier({ samples, question, previewed }: Props) {
  const live = useQuery<Verdict>("classify.text", hasModel.value ? { work: work.value, text: text.value } : null);
  const built = previewed ? preview.verdicts[samples.indexOf(text.value)] : undefined;
  const query = built && !live.value ? { value: built, updating: false, cancelled: false } : live;
  const type = (typed: string) => {
    text.value = typed;
  };
  return (
    <>
      <label class="field">
        Text to classify
        <textarea
          class="specimen"
          rows={2}
          dir="auto"
          spellcheck={false}
          placeholder={question ?? "Type or paste a text"}
          value={text.value}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </label>
      {samples.length > 0 && (
        <div class="row samples">
          <span class="hint">Or try</span>
          {samples.map((sample) => (
            <button
              key={sample}
              type="button"
              class="chip"
              dir="auto"
              title={sample}
              aria-pressed={sample === text.value}
              onClick={() => type(sample)}
            >
              {sample}
            </button>
          ))}
        </div>
      )}
      <Answer query={query} waiting="Training…">
        {(verdict) => (
          <div class="stack">
            {verdict.offerLetters && !opened.value && (
              <p class="note">
                Is each letter meant to be a word?{" "}
                <button type="button" onClick={() => changeSettings({ tokens: "characters" }).catch(report)}>
                  Treat each letter as a word
                </button>
              </p>
            )}
            <VerdictView verdict={verdict} />
            {live.value && !verdict.blank && <Confidence work={work.value} text={text.value} />}
          </div>
        )}
      </Answer>
    </>
  );
}
