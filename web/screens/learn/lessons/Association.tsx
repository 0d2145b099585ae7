import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import { Answer } from "../../../widgets/Answer";
import { decimal, significant } from "../../../widgets/format";
import { Bench, Grid } from "../parts/blocks";

interface Scores {
  mutual_information: number;
  chi_square: number;
  expected: number;
  present_cells: number;
}

const CELLS = ["N11", "N10", "N01", "N00"];

export function Association() {
  const [counts, setCounts] = useState(["49", "27652", "141", "774106"]);
  const query = useQuery<Scores>("learn.association", { counts });
  const [n11, n10, n01, n00] = CELLS.map((name, at) => (
    <input
      key={name}
      class="count-input"
      aria-label={name}
      inputMode="numeric"
      value={counts[at]}
      onInput={(event) => setCounts(counts.with(at, event.currentTarget.value))}
    />
  ));
  return (
    <Bench title="Score one word">
      <div class="columns">
        <Grid
          name="Documents, by word and class"
          head={["Documents", "In the class", "Not in it"]}
          rows={[
            ["With the word", n11, n10],
            ["Without it", n01, n00],
          ]}
        />
        <Answer query={query}>
          {(scores) => (
            <div class="stack tight">
              <dl class="readings">
                <div>
                  <dt>Mutual information, bits</dt>
                  <dd>{significant(scores.mutual_information, 6)}</dd>
                </div>
                <div>
                  <dt>Chi-square</dt>
                  <dd>{decimal(scores.chi_square)}</dd>
                </div>
              </dl>
              <p class="hint">
                By chance, {decimal(scores.expected, 1)} documents of the class would have the word. scikit-learn's{" "}
                <code>chi2</code> leaves out the second row, and gives {decimal(scores.present_cells, 2)}.
              </p>
            </div>
          )}
        </Answer>
      </div>
      <p class="hint">The first counts are from Manning, Raghavan and Schütze, chapter 13.</p>
    </Bench>
  );
}
