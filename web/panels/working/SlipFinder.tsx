import { useState } from "preact/hooks";
import type { SlipReport, Work, Worked } from "../../engine/views";
import { useQuery } from "../../state/query";
import { Answer } from "../../widgets/Answer";
import { asChoices, Select } from "../../widgets/fields";
import { Exact } from "./math";

/** Takes a student's value for a posterior, and names the slips that lead to it. */
export function SlipFinder({ work, text, worked }: { work: Partial<Work>; text: string; worked: Worked }) {
  const [chosen, setChosen] = useState("");
  const [typed, setTyped] = useState("");
  const [answer, setAnswer] = useState<string>();
  const label = worked.classes.includes(chosen) ? chosen : (worked.label ?? worked.classes[0]);
  const query = useQuery("working.slips", answer !== undefined ? { work, text, label, answer } : null);
  // Hide the verdict on the previous answer while this one is checked.
  const latest = query.updating ? { ...query, value: undefined, error: undefined } : query;
  return (
    <div class="stack">
      <p class="working-step">
        Type the posterior that you got. The lab repeats the calculation with each of the usual slips, and with other
        tools’ conventions, to see which gives your number.
      </p>
      <form
        class="row working-controls"
        onSubmit={(event) => {
          event.preventDefault();
          setAnswer(typed);
        }}
      >
        <Select label="For the class" choices={asChoices(worked.classes)} value={label} onChange={setChosen} />
        <label class="field">
          My answer
          <input
            placeholder="0.6667 or 2/3"
            autocomplete="off"
            spellcheck={false}
            value={typed}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
              setAnswer(undefined);
            }}
          />
        </label>
        <button type="submit" class="primary">
          Check
        </button>
      </form>
      <div aria-live="polite">
        {answer !== undefined && (
          <Answer query={latest} waiting="Trying the usual slips…">
            {(report) => <Report {...report} />}
          </Answer>
        )}
      </div>
    </div>
  );
}

function Report({ correct, summary, expected, explanations }: SlipReport) {
  return (
    <div class={`note stack tight working-finding ${correct ? "good" : "warning"}`}>
      <p>{summary}</p>
      {explanations.map(({ slips, value }) => (
        <div class="row working-explanation" key={slips.join()}>
          <div>
            {slips.map(([title, advice]) => (
              <p key={title}>
                <b>{title}.</b> {advice}
              </p>
            ))}
          </div>
          <Exact value={value} />
        </div>
      ))}
      {expected ? (
        <div class="chain">
          The model’s posterior is <Exact value={expected} />
        </div>
      ) : (
        <p>The model rules every class out, so it has no posterior.</p>
      )}
    </div>
  );
}
