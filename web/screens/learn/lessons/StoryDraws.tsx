import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import type { Work } from "../../../state/work";
import { Answer } from "../../../widgets/Answer";
import { ClassName, useColour } from "../../../widgets/ClassName";
import { decimal, plural } from "../../../widgets/format";
import { Controls } from "../parts/blocks";
import { Seed, seed } from "../parts/Seed";

/** The words in a multinomial document. */
export const LENGTH = 5;

const MOST_STRETCHES = 8;

interface Step {
  word?: string;
  draw: number;
  outcome: string;
  stretches: { name: string; start: number; end: number }[];
  adds: string[];
}

/** The reply of `learn.story`. */
interface Story {
  label: string;
  steps: Step[];
  other_steps: number;
  other_words: string[];
  earlier: { label: string; words: string[] }[];
}

export function Draws({ work }: { work: Work }) {
  const [{ number, shown }, setPlace] = useState({ number: 0, shown: 1 });
  const query = useQuery<Story>("learn.story", { work, seed: seed.value, length: LENGTH, number });
  const isDone = !!query.value && shown >= query.value.steps.length;
  return (
    <>
      <Controls>
        <button
          type="button"
          class="primary"
          onClick={() => setPlace(isDone ? { number: number + 1, shown: 1 } : { number, shown: shown + 1 })}
        >
          {isDone ? "Start the next document" : "Make the next draw"}
        </button>
        <button type="button" onClick={() => setPlace({ number: number + Number(isDone), shown: Infinity })}>
          Draw a whole document
        </button>
        <Seed another="Another seed" />
      </Controls>
      <Answer query={query}>{(story) => <Told story={story} number={number} shown={shown} />}</Answer>
    </>
  );
}

function Told({ story, number, shown }: { story: Story; number: number; shown: number }) {
  const { label, steps, other_steps, other_words, earlier } = story;
  const isDone = shown >= steps.length;
  const words = [...steps.slice(0, shown).flatMap((step) => step.adds), ...(isDone ? other_words : [])];
  return (
    <div class="stack">
      <p class="hint">
        Each draw is a random number from 0 to 1. The stretch that it lands in is the outcome.
        {steps.some(({ stretches }) => stretches.length >= MOST_STRETCHES) && " Only the longest are drawn."}
      </p>
      <ol class="draws">
        {steps.map((step, at) => (
          <li key={at} class={at < shown ? "drawn" : ""}>
            <bdi>{at === 0 ? "the class" : (step.word ?? `word ${at}`)}</bdi>
            <Line step={step} label={at === 0 ? null : label} isDrawn={at < shown} />
            <span>
              {at < shown && (
                <>
                  <span class="hint">{decimal(step.draw, 3)} →</span> <strong dir="auto">{step.outcome}</strong>
                </>
              )}
            </span>
          </li>
        ))}
      </ol>
      {other_steps > 0 && <p class="hint">And {plural(other_steps, "more coin")}, tossed together with the last.</p>}
      <div class="made-up">
        <p role="status">
          <span class="hint">Document {number + 1}</span> <ClassName label={label} />{" "}
          <Words words={words} isDone={isDone} />
        </p>
        {earlier.toReversed().map((document, back) => (
          <p key={number - back} class="hint">
            <span>Document {number - back}</span> <ClassName label={document.label} />{" "}
            <Words words={document.words} isDone />
          </p>
        ))}
      </div>
    </div>
  );
}

function Words({ words, isDone }: { words: string[]; isDone: boolean }) {
  return <bdi class="made-up-words">{isDone ? words.join(" ") || "(no words)" : `${words.join(" ")} …`}</bdi>;
}

/** The line from 0 to 1. A word's stretches take its class's colour; the classes' own take theirs. */
function Line({ step, label, isDrawn }: { step: Step; label: string | null; isDrawn: boolean }) {
  const colour = useColour();
  return (
    <span class="unit-line" aria-hidden="true">
      {step.stretches.map(({ name, start, end }) => (
        <span
          key={name}
          class={isDrawn && name === step.outcome ? "hit" : ""}
          style={{ left: `${start * 100}%`, width: `${(end - start) * 100}%`, "--colour": colour(label ?? name) }}
        >
          {end - start > 0.14 && name}
        </span>
      ))}
      {isDrawn && <i style={{ left: `${step.draw * 100}%` }} />}
    </span>
  );
}
