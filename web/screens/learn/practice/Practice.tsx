import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../../engine/bridge";
import type { Exercise } from "../../../engine/views";
import { hidden } from "../../../state/presentation";
import { useQuery } from "../../../state/query";
import { go } from "../../../state/route";
import { Answer } from "../../../widgets/Answer";
import { Button, LinkButton } from "../../../widgets/buttons";
import { Segmented } from "../../../widgets/fields";
import { Controls } from "../parts/blocks";
import { Seed, seed } from "../parts/inputs";
import { useLasting } from "../parts/lasting";
import { at } from "../places";
import { Question, Solution } from "./exercise";
import "./practice.css";

const NOT_BEGUN: boolean[] = [];

export function Practice({ kind }: { kind: string }) {
  const kinds = useQuery("practice.kinds", {}).value ?? [];
  const query = useQuery("practice.exercise", { kind, seed: seed.value });
  return (
    <article class="stack loose lesson lone">
      <header class="stack tight">
        <p class="lesson-place">
          <a href={at({})}>Learn</a> · <a href={at({ sheet: kind })}>Print a sheet</a>
        </p>
        <h1>Practice</h1>
        <p class="lesson-idea">Work on paper. Type each result as a fraction, or to three digits.</p>
      </header>
      <Controls>
        <Segmented label="Exercise" choices={kinds} value={kind} onChange={(practice) => go({ practice })} />
        <Seed another="Another exercise" />
      </Controls>
      <Answer query={query}>
        {(exercise) => <Attempt key={`${exercise.kind} ${exercise.seed}`} exercise={exercise} />}
      </Answer>
    </article>
  );
}

function Attempt({ exercise }: { exercise: Exercise }) {
  /** For each finished step, whether the student got it right. */
  const [done, setDone] = useLasting([exercise.kind, exercise.seed], NOT_BEGUN);
  const { steps } = exercise;
  const end = useRef<HTMLParagraphElement>(null);
  useEffect(() => end.current?.focus(), [done]);
  return (
    <div class="columns attempt">
      <div class="card">
        <Question exercise={exercise} />
      </div>
      <div class="stack">
        <ol class="plain attempt-steps">
          {done.map((isRight, at) => (
            <li key={steps[at].symbol} class={isRight ? "right" : ""}>
              <span class="hint">{isRight ? "✓ Right" : "Shown"}</span> <Solution step={steps[at]} />
            </li>
          ))}
        </ol>
        {done.length < steps.length ? (
          <Asking
            key={done.length}
            exercise={exercise}
            step={done.length}
            onDone={(isRight) => setDone([...done, isRight])}
          />
        ) : (
          <p ref={end} tabIndex={-1} class="note good" role="status">
            Finished: {done.filter(Boolean).length} of {steps.length} steps on your own.{" "}
            <a href={at({ practice: exercise.kind, seed: String(exercise.seed + 1) })}>Try another</a> ·{" "}
            <LinkButton onClick={() => setDone(NOT_BEGUN)}>Do this one again</LinkButton>
          </p>
        )}
      </div>
    </div>
  );
}

function Asking({ exercise, step, onDone }: { exercise: Exercise; step: number; onDone: (isRight: boolean) => void }) {
  const { question, symbol, hint } = exercise.steps[step];
  const [typed, setTyped] = useLasting([exercise.kind, exercise.seed, step], "");
  const [message, setMessage] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (step > 0) input.current?.focus();
  }, [step]);

  function finish(isRight: boolean) {
    setTyped("");
    onDone(isRight);
  }

  function check(event: Event) {
    event.preventDefault();
    ask("practice.check", { kind: exercise.kind, seed: exercise.seed, step, typed }).then(
      (mark) => (mark.correct ? finish(true) : setMessage(mark.message)),
      (error: Error) => setMessage(error.message),
    );
  }
  return (
    <form class="stack tight asking" onSubmit={check}>
      <p class="hint">
        Step {step + 1} of {exercise.steps.length}
      </p>
      <label class="field">
        {question}
        <span class="row">
          <span class="solution">{symbol} =</span>
          <input
            ref={input}
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </span>
      </label>
      <div class="row">
        <button type="submit" class="primary">
          Check
        </button>
        <Button onClick={() => setMessage(hint)}>Hint</Button>
        {!hidden.value.has("answers") && (
          <Button class="quiet" onClick={() => finish(false)}>
            Show the answer
          </Button>
        )}
      </div>
      <p role="status" class={message && "note"}>
        {message}
      </p>
    </form>
  );
}
