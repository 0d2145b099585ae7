import type { FactorCell, FactorLine, Unreduced, Worked } from "../../engine/views";
import { Button } from "../../widgets/buttons";
import { ClassName } from "../../widgets/colours";
import { Scroll } from "../../widgets/tables";
import { Equals, Exact, Formula, quantity, raised, ratio } from "./math";
import { cellSymbol, type Notation } from "./notation";

/** Where a count stands in the table. */
export type Count = { line: FactorLine; label: string };

interface Props {
  worked: Worked;
  notation: Notation;
  logs: boolean;
  /** Called when a count is chosen. Without it, counts are not buttons. */
  onCount?: (count: Count) => void;
}

export const logName = (base: string): string => ({ "2": "log₂", "10": "log₁₀" })[base] ?? "ln";

/** Every class's product, a factor to a row, with each factor's log beside it. */
export function Factors({ worked, notation, logs, onCount }: Props) {
  const { labels, lines, joints, absences, uniform_prior } = worked;
  const log = (text: string, lead = "") =>
    logs && (
      <span class="working-log">
        <span class="working-log-name">{`${lead}${logName(worked.base)} `}</span>
        {text}
      </span>
    );
  // A uniform prior counts no documents.
  const opener = (count: Count) =>
    !onCount || (count.line.kind === "prior" && uniform_prior) ? undefined : () => onCount(count);
  return (
    <Scroll>
      <table class="working-factors" aria-label="Factors" style={{ "--classes": labels.length }}>
        <thead>
          <tr>
            <td />
            {labels.map((label) => (
              <th scope="col" key={label}>
                <div>
                  <ClassName label={label} />
                  {logs && <span class="working-log">{logName(worked.base)}</span>}
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map((line) => (
            <tr key={line.kind + line.word}>
              <th scope="row">
                <LineName line={line} notation={notation} absences={absences} />
              </th>
              {line.cells.map((cell, place) => (
                <td key={labels[place]} class={cell.product.decimal === "0" ? "working-zero" : undefined}>
                  <div>
                    <Factor
                      cell={cell}
                      line={line}
                      counted={worked.is_row ? "rows" : "documents"}
                      onCount={opener({ line, label: labels[place] })}
                    />
                    {log(cell.product.log)}
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">
              <span class="chain">
                product <Formula>{notation.joint}</Formula>
              </span>
            </th>
            {joints.map((joint, place) => (
              <td key={labels[place]}>
                <div>
                  <Exact value={joint} />
                  {log(joint.log, "sum of ")}
                </div>
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
    </Scroll>
  );
}

function LineName({ line, notation, absences }: { line: FactorLine; notation: Notation; absences: boolean }) {
  const times = Math.abs(line.cells[0].power);
  if (line.folded) return <span class="soft">{line.name}</span>;
  if (line.value) return <Formula>{cellSymbol(line)}</Formula>;
  return (
    <span class="chain">
      {line.kind === "prior" && "prior"}
      <Formula>{line.kind === "prior" ? notation.prior : notation.word(line, absences)}</Formula>
      {times > 1 && <span class="hint">{times === 2 ? "twice" : `${times.toLocaleString("en")} times`}</span>}
    </span>
  );
}

const spoken = ({ above, below }: Unreduced): string => `${above.join(" + ")} over ${below.join(" + ")}`;

function Factor({
  cell,
  line,
  counted,
  onCount,
}: {
  cell: FactorCell;
  line: FactorLine;
  counted: string;
  onCount?: () => void;
}) {
  const { ratio: estimate, power, product } = cell;
  if (line.folded) return <Exact value={product} />;
  if (!estimate)
    return (
      <span class={onCount && "working-count"}>
        <Exact value={product} />
        {onCount && <Button title={`Show the rows behind the density ${product.decimal}`} onClick={onCount} />}
      </span>
    );
  const reduces = estimate.below.length > 0 && `${estimate.above},${estimate.below}` !== `${estimate.value.fraction}`;
  return (
    <span class="chain">
      {/* The button lies over the formula, which a screen reader could not explore inside one. */}
      <span class={onCount && "working-count"}>
        <Formula>{raised(ratio(estimate), power)}</Formula>
        {onCount && <Button title={`Show the ${counted} behind ${spoken(estimate)}`} onClick={onCount} />}
      </span>
      {reduces && (
        <span class="soft">
          <Equals>{raised(quantity(estimate.value), power)}</Equals>
        </span>
      )}
    </span>
  );
}
