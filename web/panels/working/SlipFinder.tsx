import { useState } from "preact/hooks";
import { useQuery } from "../../state/query";
import type { Work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { asChoices, Select } from "../../widgets/fields";
import { Exact, type Quantity } from "./math";

interface Finding {
  correct: boolean;
  summary: string;
  expected: Quantity | null;
  explanations: { slips: { title: string; advice: string }[]; value: Quantity }[];
}

/** Takes a student's value for a posterior, and names the slips that lead to it. `label` is the class offered first. */
export function SlipFinder({ work, text, label: offered }: { work: Work; text: string; label?: string | null }) {
  const classes = useQuery("working.classes", { work }).value ?? [];
  const [chosen, setChosen] = useState<string>();
  const [typed, setTyped] = useState("");
  const [answer, setAnswer] = useState<string>();
  const label = [chosen, offered, classes[0]].find((each) => classes.includes(each as string));
  const query = useQuery("working.slips", label && answer !== undefined ? { work, text, label, answer } : null);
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
        <Select label="For the class" choices={asChoices(classes)} value={label ?? ""} onChange={setChosen} />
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
          // Hide the verdict on the previous answer while this one is checked.
          <Answer
            query={query.updating ? { updating: true, cancelled: false } : query}
            waiting="Trying the usual slips…"
          >
            {(finding: Finding) => <Verdict finding={finding} />}
          </Answer>
        )}
      </div>
    </div>
  );
}

function Verdict({ finding: { correct, summary, expected, explanations } }: { finding: Finding }) {
  return (
    <div class={`note stack tight working-finding ${correct ? "good" : "warning"}`}>
      <p>{summary}</p>
      {explanations.map(({ slips, value }) => (
        <div class="row working-explanation" key={slips.map((slip) => slip.title).join()}>
          <div>
            {slips.map(({ title, advice }) => (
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
