import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { ClassScores, Scores, Summary } from "../engine/views";
import { plural, whole } from "../state/format";
import { Button } from "../widgets/buttons";
import { Bar, ClassName } from "../widgets/colours";
import { useFolded } from "../widgets/Fold";
import { choicesFrom } from "../widgets/fields";
import { Head, Scroll } from "../widgets/tables";
import { score, span } from "./summary";

type Metric = keyof Scores;
const METRICS = choicesFrom<Metric>({ precision: "Precision", recall: "Recall", f: "F" });

interface Props {
  summary: Summary;
  /** In another order than the summary's. */
  classes?: ClassScores[];
  /** With each F's bar and interval. */
  full?: boolean;
}

/** Precision, recall and F by class. Each figure opens to the fraction that it comes from. */
export function ClassTable({ summary, classes = summary.classes, full }: Props) {
  const [shown, more] = useFolded(classes, 13, "classes");
  // A null label is the macro average.
  const [open, setOpen] = useState<{ label: string | null; metric: Metric } | null>(null);
  const figures = (label: string | null, values: Record<Metric, number | null>) =>
    METRICS.map(([metric]) => {
      const isOpen = open?.label === label && open.metric === metric;
      return (
        <td key={metric}>
          <Button class="link opens" aria-expanded={isOpen} onClick={() => setOpen(isOpen ? null : { label, metric })}>
            {score(values[metric])}
          </Button>
        </td>
      );
    });
  const { macro } = summary;
  const titles = ["Class", ...METRICS.map(([, title]) => title), "Support"];
  return (
    <div>
      <Scroll>
        <table class="numbers per-class" aria-label="Per-class metrics">
          <Head titles={full ? [...titles, ["F, with its 95% interval", "f-range"]] : titles} />
          <tbody>
            {shown.map((each) => (
              <Fragment key={each.label}>
                <tr>
                  <th scope="row">
                    <ClassName label={each.label} />
                  </th>
                  {figures(each.label, each)}
                  <td>{whole(each.support)}</td>
                  {full && (
                    <td class="f-range">
                      <div>
                        <Bar share={each.f} label={each.label} />
                        <span class="hint">{span(each.interval)}</span>
                      </div>
                    </td>
                  )}
                </tr>
                {open?.label === each.label && <Worked {...ofClass(each, open.metric)} full={full} />}
              </Fragment>
            ))}
          </tbody>
          {full && (
            <tfoot>
              <tr>
                <th scope="row">Macro average</th>
                {figures(null, macro)}
                <td>{whole(summary.rows)}</td>
                <td class="f-range hint">{span(macro.interval)}</td>
              </tr>
              {open?.label === null && <Worked {...ofAverage(summary, open.metric)} full />}
            </tfoot>
          )}
        </table>
      </Scroll>
      {more}
    </div>
  );
}

interface Working {
  above: string;
  below: string;
  value: number | null;
  words: string;
}

function ofClass(each: ClassScores, metric: Metric): Working {
  const [hits, value] = [whole(each.hits), each[metric]];
  if (metric === "f") {
    const wrong = `${plural(each.falseAlarms, "false alarm")} (FP) and ${plural(each.misses, "miss", "misses")} (FN)`;
    return {
      above: `2 × ${hits}`,
      below: `2 × ${hits} + ${whole(each.falseAlarms)} + ${whole(each.misses)}`,
      value,
      words: `F is 2 TP / (2 TP + FP + FN), with ${plural(each.hits, "hit")} (TP), ${wrong}. Its 95% interval is ${span(each.interval)}.`,
    };
  }
  const [rows, which, fate] =
    metric === "precision"
      ? [each.predicted, "that were given this label", "really had it"]
      : [each.support, "that really have this label", "got it"];
  const words = rows
    ? `Of the rows ${which}, ${hits} of ${whole(rows)} ${fate}.`
    : `There are no rows ${which}, so this is undefined. It counts as 0 in the average.`;
  return { above: hits, below: whole(rows), value, words };
}

function ofAverage({ macro, classes }: Summary, metric: Metric): Working {
  return {
    above: classes.length > 4 ? score(macro.sums[metric]) : classes.map((each) => score(each[metric] ?? 0)).join(" + "),
    below: whole(classes.length),
    value: macro[metric],
    words: "The sum of this column over the number of classes, so a small class counts as much as a large one.",
  };
}

function Worked({ above, below, value, words, full }: Working & { full?: boolean }) {
  return (
    <tr class="worked">
      <td colSpan={full ? 6 : 5}>
        <div class="row note">
          <math>
            <mfrac>
              <mtext>{above}</mtext>
              <mtext>{below}</mtext>
            </mfrac>
            {value !== null && <mo>=</mo>}
            {value !== null && <mn>{score(value)}</mn>}
          </math>
          <p>{words}</p>
        </div>
      </td>
    </tr>
  );
}
