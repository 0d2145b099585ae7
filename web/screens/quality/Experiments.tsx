import { useState } from "preact/hooks";
import type { Experiment, Work } from "../../engine/views";
import { score, span } from "../../panels/summary";
import { downloadView } from "../../state/download";
import { pin, unpin } from "../../state/experiments";
import { percent, plural, significant } from "../../state/format";
import { report } from "../../state/notice";
import { hidden } from "../../state/presentation";
import { useQuery } from "../../state/query";
import { replaceSettings } from "../../state/settings";
import { experiments, opened, work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Button, LinkButton } from "../../widgets/buttons";
import { Select } from "../../widgets/fields";
import { once } from "../../widgets/once";

export function Pin() {
  const [last, setLast] = useState<{ of: Partial<Work>; run: Experiment } | null>(null);
  const of = work.value;
  const pinned = last?.of === of && experiments.value.includes(last.run);
  return (
    <>
      <Button onClick={() => pin().then((run) => setLast({ of, run }), report)}>Pin this run</Button>
      <span class="hint" role="status">
        {pinned && "Pinned under Experiments, below."}
      </span>
    </>
  );
}

export function Experiments() {
  const runs = experiments.value;
  if (runs.length === 0) {
    return (
      <p class="prose">
        Pin this run, change a setting, and pin again. A paired test then says whether the difference is real.
      </p>
    );
  }
  return (
    <>
      <ul class="plain runs" aria-label="Pinned runs">
        {runs.map((run) => (
          <Run key={run.name} run={run} />
        ))}
      </ul>
      {runs.length > 1 ? (
        <Comparison key={runs.length} runs={runs} />
      ) : (
        <p class="soft">Change a setting and pin again, to compare the two.</p>
      )}
      <p>
        <Button onClick={() => downloadView("quality.export", { runs }, "experiments.csv")}>Download as CSV</Button>
      </p>
    </>
  );
}

function Run({ run }: { run: Experiment }) {
  const restore = () => replaceSettings("Use a pinned run’s settings", { settings: run.settings });
  return (
    <li class="row">
      <div>
        <bdi class="run-name">{run.name}</bdi>
        <p class="hint">
          <bdi>{run.tested_on}</bdi>, {plural(run.rows, "row")}
        </p>
      </div>
      <div>
        Accuracy <strong>{percent(run.accuracy)}</strong>
        <p class="hint">{span(run.accuracy_interval, percent)}</p>
      </div>
      <div>
        Macro F <strong>{score(run.macro_f)}</strong>
        <p class="hint">{span(run.macro_f_interval)}</p>
      </div>
      <div class="row">
        {!opened.value && !hidden.value.has("settings") && (
          <LinkButton onClick={restore}>
            Use its settings<span class="unseen">: {run.name}</span>
          </LinkButton>
        )}
        <LinkButton onClick={once(() => unpin(run))}>
          Remove<span class="unseen"> {run.name}</span>
        </LinkButton>
      </div>
    </li>
  );
}

function Comparison({ runs }: { runs: readonly Experiment[] }) {
  const [chosen, setChosen] = useState([runs.length - 2, runs.length - 1]);
  const [first, second] = chosen.map((place) => runs[place]);
  const query = useQuery("quality.compare", { first, second });
  return (
    <div class="stack tight">
      <div class="columns">
        {["Compare", "with"].map((title, side) => (
          <Select
            key={title}
            label={title}
            choices={runs.map((run, place) => [place, run.name] as const)}
            value={chosen[side]}
            onChange={(place) => setChosen(chosen.with(side, place))}
          />
        ))}
      </div>
      <Answer query={query}>
        {({ real, verdict, p_value }) => (
          <p class={real ? "note good" : "note"} role="status">
            {verdict}{" "}
            <span class="hint">
              McNemar’s exact test, p {p_value < 0.001 ? "< 0.001" : `= ${significant(p_value, 2)}`}.
            </span>
          </p>
        )}
      </Answer>
    </div>
  );
}
