import { useState } from "preact/hooks";
import type { CutPoint, Plan } from "../../engine/views";
import { span } from "../../panels/summary";
import { percent, plural, significant, whole } from "../../state/format";
import { change } from "../../state/history";
import { goToStep } from "../../state/labelling";
import { useQuery } from "../../state/query";
import { href } from "../../state/route";
import { labelling, modelWork } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Button, LinkButton } from "../../widgets/buttons";
import { Segmented } from "../../widgets/fields";
import { Plot, type Series } from "../../widgets/Plot";
import { Stat } from "../../widgets/tables";
import { Results } from "./Results";

const USUAL = [0.8, 0.9, 0.95, 0.99];

const short = (share: number) => `${significant(share * 100, 4)}%`;

function aimAt(target: number | null): void {
  change("Change the target", { labelling: { ...labelling.value, target } }, true);
}

export function Target() {
  const { target } = labelling.value;
  const query = useQuery("label.plan", { work: modelWork.value, target });
  return (
    <>
      <div class="columns">
        <section class="stack">
          <h2>How often must an automatic label be right?</h2>
          <Chooser target={target} />
          <Answer query={query} waiting="Testing the model on held-out rows…">
            {(plan) => (
              <div class="stack">
                <div role="status">
                  <Outcome plan={plan} target={target} />
                </div>
                {plan.newWords && <p class="note warning">{plan.newWords}</p>}
                <p>
                  <Button class="primary" onClick={() => goToStep(plan.waiting ? "Review" : "Download")}>
                    Next: {plan.waiting ? `review ${plural(plan.waiting, "row")}` : "download"}
                  </Button>
                </p>
              </div>
            )}
          </Answer>
        </section>
        {!!query.value?.curve.length && (
          <section class="stack tight">
            <Chart plan={query.value} target={target} />
            <Basis plan={query.value} />
          </section>
        )}
      </div>
      <Results />
    </>
  );
}

function Chooser({ target }: { target: number | null }) {
  const [draft, setDraft] = useState<string | null>(null);
  const shareOf = (typed: string) => Number(`${typed.replace(",", ".").replace("%", "").trim()}e-2`);
  const usable = (typed: string) => shareOf(typed) > 0 && shareOf(typed) <= 1;
  function onInput(typed: string) {
    setDraft(typed);
    if (usable(typed)) aimAt(shareOf(typed));
  }
  const invalid = !!draft && !usable(draft);
  return (
    <div class="row label-target">
      <Segmented
        label="Target"
        choices={[...USUAL.map((share) => [share, short(share)] as const), [null, "Label every row"]]}
        value={target}
        onChange={aimAt}
      />
      <label class="field">
        Other, in %
        <input
          inputMode="decimal"
          size={6}
          aria-invalid={invalid}
          value={draft ?? (target === null ? "" : significant(target * 100, 4))}
          onInput={(event) => onInput(event.currentTarget.value)}
          onBlur={() => setDraft(null)}
        />
      </label>
      {invalid && <p class="hint">Type a percentage above 0 and up to 100.</p>}
    </div>
  );
}

function Outcome({ plan, target }: { plan: Plan; target: number | null }) {
  const { cut, best, predicted, waiting, curve } = plan;
  if (target === null) {
    const all = curve.at(-1);
    return (
      <p class="prose">
        The model labels {plural(predicted, "row")}, however unsure it is.{" "}
        {all && `Expect about ${percent(all.precision)} of those that it has any grounds for to be right.`}
      </p>
    );
  }
  if (best === null) {
    return (
      <p class="note warning">
        There are too few labelled rows to know how often the model is right, so no row is labelled automatically yet.
        Label more rows in the review, or choose “Label every row”.
      </p>
    );
  }
  if (!cut) {
    return (
      <div class="note warning stack tight">
        <p>
          {short(target)} can’t be reached: even the surest predictions can be vouched for only up to {short(best)}. No
          row is labelled automatically. More labelled rows, or better settings, can raise that.
        </p>
        <p class="row">
          {best > 0 && <LinkButton onClick={() => aimAt(best)}>Aim at {short(best)}</LinkButton>}
          <a href={href({ tab: "quality" })}>Find better settings</a>
        </p>
      </div>
    );
  }
  return (
    <dl class="label-figures">
      <Stat title="Labelled automatically" value={percent(cut.share)}>
        {plural(predicted, "row")}, leaving {whole(waiting)} to review
      </Stat>
      <Stat title="Expected to be right" value={percent(cut.precision)}>
        {plan.basis && `likely from ${span(cut.interval, percent)}`}
      </Stat>
      <Stat title="Threshold" value={percent(cut.threshold)}>
        the least confidence that is accepted
      </Stat>
    </dl>
  );
}

function Chart({ plan: { curve, cut }, target }: { plan: Plan; target: number | null }) {
  const [across, up] = ["Rows labelled automatically", "Expected to be right"];
  const lowest = Math.min(target ?? 1, ...curve.map(({ precision }) => precision));
  const at = ({ share, precision }: CutPoint) => [share, precision] as const;
  const series: Series[] = [{ name: "Each threshold", points: curve.map(at), colour: "var(--accent)" }];
  if (target !== null)
    series.push({ name: "Target", points: [0, 1].map((x) => [x, target]), look: "dashed", colour: "var(--faint)" });
  if (cut) series.push({ name: "Your threshold", points: [at(cut)], look: "dots", colour: "var(--ink)" });
  const rows = curve.map((cut) => [percent(cut.threshold, 3), percent(cut.share), percent(cut.precision)]);
  return (
    <Plot
      title="The more rows are labelled, the more mistakes"
      x={{ title: across, range: [0, 1], format: short }}
      y={{ title: up, range: [Math.max(0, lowest - 0.01), 1], format: short }}
      series={series}
      numbers={{ head: ["Threshold", across, up], rows }}
    />
  );
}

function Basis({ plan: { basis } }: { plan: Plan }) {
  if (!basis) {
    return <p class="hint">This model came without its rows, so the figures rest on the calibration in its file.</p>;
  }
  const { tested, reviewed, reviewedAreTested, checked } = basis;
  return (
    <p class="hint">
      Measured on {plural(tested, "labelled row")}, each predicted by a model that never saw it. It holds for rows like
      those.{" "}
      {reviewed > 0 &&
        (reviewedAreTested
          ? `That includes ${plural(reviewed, "reviewed row")}, picked for being hard, so take it as a rough guide. `
          : `The ${plural(reviewed, "reviewed row")} only taught the model: being picked as hard, they are no fair test. `)}
      {checked > 0 &&
        `You re-checked ${plural(checked, "label")}; correcting only disputed ones can flatter the figures.`}
    </p>
  );
}
