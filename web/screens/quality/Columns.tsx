import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ColumnEstimates } from "../../engine/views";
import { whole } from "../../state/format";
import { useQuery } from "../../state/query";
import { modelWork } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { ClassName } from "../../widgets/colours";
import { Head, Pager, Scroll } from "../../widgets/tables";

const SKIPPED: Record<string, string> = {
  blank: "No labelled row has a value here, so this column has no say.",
  constant: "Every row has the same value here, so this column has no say.",
  "empty-class": "One class has no value here, so this column has no say.",
};

export function Columns() {
  const [start, setStart] = useState(0);
  const query = useQuery("estimates.columns", { work: modelWork.value, start });
  return (
    <Answer query={query}>
      {({ names, ...page }) => (
        <div class="stack">
          <div class="column-estimates">
            {names.map((name) => (
              <Column key={name} name={name} />
            ))}
          </div>
          <Pager {...page} onChange={setStart} />
        </div>
      )}
    </Answer>
  );
}

function Column({ name }: { name: string }) {
  const [start, setStart] = useState(0);
  const query = useQuery("estimates.column", { work: modelWork.value, name, start });
  return (
    <section class="stack tight">
      <h2 class="words-title">
        <bdi>{name}</bdi>
      </h2>
      <Answer query={query}>{(column) => column && <Estimates {...column} name={name} onPage={setStart} />}</Answer>
    </section>
  );
}

function Estimates(props: ColumnEstimates & { name: string; onPage: (start: number) => void }) {
  const { name, labels, isNumber, lines, filled, skipped, start, size, total, onPage } = props;
  const about = isNumber ? "Each class’s normal curve." : "P(value | class), from the rows that have the value.";
  return (
    <div class="stack tight">
      <p class="hint">{skipped ? SKIPPED[skipped] : about}</p>
      <Scroll>
        <table class="numbers" aria-label={`Estimates for ${name}`}>
          <Head
            titles={["", ...labels.map((label): [ComponentChildren] => [<ClassName key={label} label={label} />])]}
          />
          <tbody>
            {lines.map(({ title, classes }) => (
              <tr key={title}>
                <th scope="row">
                  <bdi>{title}</bdi>
                </th>
                {classes.map(({ figure, working }, c) => (
                  <td key={labels[c]}>
                    {figure}
                    {working && <div class="hint column-fraction">{working}</div>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Rows</th>
              {filled.map((rows, c) => (
                <td key={labels[c]}>{whole(rows)}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </Scroll>
      <Pager start={start} size={size} total={total} onChange={onPage} />
    </div>
  );
}
