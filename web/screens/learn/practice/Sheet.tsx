import { useState } from "preact/hooks";
import type { Exercise } from "../../../engine/views";
import { hidden } from "../../../state/presentation";
import { useQuery } from "../../../state/query";
import { go, route } from "../../../state/route";
import { Answer } from "../../../widgets/Answer";
import { Button } from "../../../widgets/buttons";
import { asChoices, Checkbox, Checkboxes, Select } from "../../../widgets/fields";
import { Controls } from "../parts/blocks";
import { Seed, seed } from "../parts/inputs";
import { at } from "../places";
import { Question, Solution } from "./exercise";

const EACH = asChoices(["1", "2", "3", "4", "5"]);

export function Sheet() {
  const chosen = (route.value.get("sheet") ?? "").split(",").filter(Boolean);
  const each = route.value.get("each") ?? "1";
  const [wantsKey, setWantsKey] = useState(true);
  const kinds = useQuery("practice.kinds", {}).value ?? [];
  const query = useQuery("practice.sheet", { chosen, each, seed: seed.value });
  const hasKey = !hidden.value.has("answers");
  return (
    <article class="stack loose lesson lone sheet">
      <div class="stack sheet-controls">
        <header class="stack tight">
          <p class="lesson-place">
            <a href={at({})}>Learn</a> · <a href={at({ practice: chosen[0] ?? "multinomial" })}>Practise on screen</a>
          </p>
          <h1>An exercise sheet</h1>
          <p class="lesson-idea">The same seed always gives the same sheet. The key starts on a page of its own.</p>
        </header>
        <Checkboxes
          class="row"
          label="Exercises"
          choices={kinds}
          value={chosen}
          onChange={(ticked) => go({ sheet: ticked.join(",") }, true)}
        />
        <Controls>
          <Select label="Of each" choices={EACH} value={each} onChange={(each) => go({ each }, true)} />
          <Seed another="Another sheet" stride={query.value?.length} />
          <Button class="primary" disabled={!query.value} onClick={() => print()}>
            Print
          </Button>
          {hasKey && <Checkbox label="With the answer key" value={wantsKey} onChange={setWantsKey} />}
        </Controls>
      </div>
      <Answer query={query}>
        {(exercises) => (
          <>
            <Questions exercises={exercises} />
            {hasKey && wantsKey && <Key exercises={exercises} />}
          </>
        )}
      </Answer>
    </article>
  );
}

function Questions({ exercises }: { exercises: Exercise[] }) {
  return (
    <section class="card sheet-page">
      <h2>Naive Bayes: exercises</h2>
      <p class="row sheet-name">
        <span>Name</span> <span class="hint">Sheet {exercises[0].seed}</span>
      </p>
      {exercises.map((exercise, at) => (
        <section key={exercise.seed} class="sheet-exercise">
          <h3>
            {at + 1}. {exercise.title}
          </h3>
          <Question exercise={exercise} />
          <ol class="blanks">
            {exercise.steps.map(({ question, symbol }) => (
              <li key={symbol}>
                <span>{question}</span> <span class="solution">{symbol} =</span>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </section>
  );
}

function Key({ exercises }: { exercises: Exercise[] }) {
  return (
    <section class="card sheet-page sheet-key">
      <h2>Answer key to sheet {exercises[0].seed}</h2>
      {exercises.map((exercise, at) => (
        <section key={exercise.seed} class="sheet-exercise">
          <h3>
            {at + 1}. {exercise.title} <span class="hint">seed {exercise.seed}</span>
          </h3>
          <ol>
            {exercise.steps.map((step) => (
              <li key={step.symbol}>
                <Solution step={step} />
              </li>
            ))}
          </ol>
        </section>
      ))}
    </section>
  );
}
