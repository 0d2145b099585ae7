import type { VNode } from "preact";
import type { DensityFormula, Worked } from "../../engine/views";
import { ClassName } from "../../widgets/colours";
import { Head, Scroll } from "../../widgets/tables";
import { symbols } from "./formula";
import { Exact, Formula, number } from "./math";

/** A table for each column that has a line: a category's counts, or a number's mean, deviation and density. */
export function Columns({ worked: { columns, labels } }: { worked: Worked }) {
  return (
    <div class="working-columns">
      {columns.map(({ caption, rows, marked, densities }) => (
        <Scroll key={caption}>
          <table class="numbers">
            <caption dir="auto">{caption}</caption>
            <Head titles={["", ...labels.map((label): [VNode] => [<ClassName key={label} label={label} />])]} />
            <tbody>
              {rows.map(([name, entries], row) => (
                <tr key={row} class={row === marked ? "working-marked" : undefined}>
                  <th scope="row" dir="auto">
                    {name}
                  </th>
                  {entries.map((entry, place) => (
                    <td key={labels[place]}>{entry.replaceAll("-", "−")}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {densities.map((formula, place) => (
            <Density key={labels[place]} label={labels[place]} {...formula} />
          ))}
        </Scroll>
      ))}
    </div>
  );
}

const operand = (text: string) => (text.startsWith("(") ? symbols`(${number(text.slice(1, -1))})` : number(text));

function Density({ label, value, mean, deviation, density }: DensityFormula & { label: string }) {
  const spread = deviation.includes("e") ? symbols`(${number(deviation)})` : number(deviation);
  const exponent = symbols`− {{(${operand(value)} − ${operand(mean)})}^2}/{2 × ${spread}^2}`;
  return (
    <div class="chain working-density">
      <ClassName label={label} />
      <Formula>
        {symbols`1/{${spread} ${<msqrt>{symbols`2 π`}</msqrt>}} "exp"`}
        <mrow class="bracketed">{exponent}</mrow>
      </Formula>
      <Exact value={density} continues />
    </div>
  );
}
