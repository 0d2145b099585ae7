import type { ComponentChildren } from "preact";
import { useQuery } from "../../state/query";
import { opened, work } from "../../state/work";
import { percent, plural, whole } from "../../widgets/format";
import { Pin } from "./Experiments";
import { Notes } from "./Notes";
import { type Summary, score, span } from "./summary";

const STANDINGS = {
  "too-few": "There are too few rows to tell.",
  better: "It does better than always giving the commonest answer.",
  level: "It does no better, so far as these rows can tell, than always giving the commonest answer.",
  worse: "It does worse than always giving the commonest answer.",
};

interface Training {
  accuracy: number;
  correct: number;
  rows: number;
}

/** The verdict against the baseline, and the figures behind it. */
export function Headline({ summary, onMistakes }: { summary: Summary; onMistakes: () => void }) {
  const training = useQuery<Training>("quality.training", opened.value ? null : { work: work.value });
  const own = training.updating ? undefined : training.value;
  const fraction = (part: number, rows = summary.rows) => `${whole(part)} / ${plural(rows, "row")}`;
  return (
    <div class="stack">
      <div>
        <p class="headline" role="status">
          {STANDINGS[summary.standing]}
          <span class="unseen"> Its accuracy is {percent(summary.accuracy)}.</span>
        </p>
        <p class="soft">
          Tested by <bdi>{summary.testedOn}</bdi>.{" "}
          {summary.method && "Each row was predicted by a model that had not seen it."}
        </p>
      </div>
      <dl class="scores">
        <Score title={summary.method ? "Held-out accuracy" : "Test accuracy"} value={percent(summary.accuracy)} main>
          {fraction(summary.correct)}
          <br />
          95% interval: {span(summary.accuracyInterval, percent)}
        </Score>
        <Score title="Baseline" value={percent(summary.baseline)}>
          {fraction(summary.baselineCorrect)}
          <br />
          always answering “<bdi>{summary.majority}</bdi>”
        </Score>
        <Score title="Macro F" value={score(summary.macro.f)}>
          the mean F of {plural(summary.classes.length, "class", "classes")}
          <br />
          95% interval: {span(summary.macro.interval)}
        </Score>
        {!opened.value && (
          <Score title="Training-set score" value={own ? percent(own.accuracy) : "…"} aside>
            {own ? fraction(own.correct, own.rows) : "…"}
            <br />
            rows it learnt from, so not a test
          </Score>
        )}
      </dl>
      <Notes summary={summary} />
      <div class="row">
        {summary.mistakes > 0 && (
          <button type="button" onClick={onMistakes}>
            Most confident mistakes
          </button>
        )}
        <Pin />
      </div>
    </div>
  );
}

interface ScoreProps {
  title: string;
  value: string;
  main?: boolean;
  aside?: boolean;
  children: ComponentChildren;
}

function Score({ title, value, main, aside, children }: ScoreProps) {
  return (
    <div class={main ? "score-main" : aside ? "score-aside" : ""}>
      <dt>{title}</dt>
      <dd class="score">{value}</dd>
      <dd class="hint">{children}</dd>
    </div>
  );
}
