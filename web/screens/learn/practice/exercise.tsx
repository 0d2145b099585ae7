import { Exact, type Quantity } from "../../../panels/working/math";
import { Grid, Scroll } from "../../../widgets/tables";

export interface Step {
  question: string;
  symbol: string;
  hint: string;
  working: string;
  answer: Quantity;
}

/** The reply of `practice.exercise`. */
export interface Exercise {
  kind: string;
  title: string;
  seed: number;
  given: string;
  table: string[][];
  task: string;
  steps: Step[];
}

export type Kinds = [name: string, title: string][];

export function Question({ exercise: { given, table, task } }: { exercise: Exercise }) {
  const [head, ...rows] = table;
  return (
    <div class="stack exercise-question">
      <p>{given}</p>
      <Scroll>
        <Grid name="What is given" head={head} rows={rows} />
      </Scroll>
      <p>
        <strong>{task}</strong>
      </p>
    </div>
  );
}

export function Solution({ step: { symbol, working, answer } }: { step: Step }) {
  return (
    <span class="solution">
      {symbol} = {working} <Exact value={answer} continues />
    </span>
  );
}
