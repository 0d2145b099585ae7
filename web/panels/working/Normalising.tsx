import type { Numeral, Worked } from "../../engine/views";
import { plural } from "../../state/format";
import { Bar } from "../../widgets/colours";
import { Scroll } from "../../widgets/tables";
import { logName } from "./Factors";
import { Equals, Exact, Formula, fraction, number, quantity, sum } from "./math";
import type { Notation } from "./notation";

/** From the products to the posteriors. */
export function Normalising({ worked, notation, logs }: { worked: Worked; notation: Notation; logs: boolean }) {
  const { labels, joints, others, evidence, inverse, posteriors } = worked;
  const terms = others ? [...joints, others] : joints;
  const plain = (value: Numeral) => number(value.decimal);
  const roughly = (...values: Numeral[]) => values.some((value) => value.rounded);
  // Short fractions stay fractions, unless they came from a table that was typed in decimals.
  const inDecimals = worked.lines[0]?.cells[0].ratio?.below.length === 0 && !roughly(...terms);
  const fractions = !inDecimals && terms.every((term) => term.fraction?.every((half) => half.length < 9));
  const hidden = worked.classes.length - labels.length;
  return (
    <Scroll>
      <div class="working-equations">
        <Formula>{notation.constant}</Formula>
        <span class="chain">
          {notation.multiplies && inverse ? (
            <Equals roughly={roughly(...terms)}>{fraction(<mn>1</mn>, sum(terms.map(plain)))}</Equals>
          ) : (
            terms.map((term, place) => (
              <Formula key={labels[place] ?? ""}>
                <mo lspace="0.25em" rspace="0.25em">
                  {place ? "+" : fractions || !roughly(...terms) ? "=" : "≈"}
                </mo>
                {fractions ? quantity(term) : plain(term)}
              </Formula>
            ))
          )}
          <Exact value={notation.multiplies && inverse ? inverse : evidence} continues />
          {logs && !notation.multiplies && (
            <span class="working-aside">
              its {logName(worked.base)} is {evidence.log}
            </span>
          )}
          {hidden > 0 && (
            <span class="hint">The last term is for {plural(hidden, "other class", "other classes")}.</span>
          )}
        </span>
        {posteriors.map((posterior, place) => [
          <div key={labels[place]} class="working-posterior">
            <Formula>{notation.posterior(labels[place])}</Formula>
            <Bar share={Number(posterior.decimal) || 0} label={labels[place]} />
          </div>,
          <span key={place} class="chain">
            {notation.multiplies ? (
              <Equals roughly={joints[place].rounded}>
                {notation.constant}
                <mo>×</mo>
                {plain(joints[place])}
              </Equals>
            ) : (
              <Equals roughly={!fractions && roughly(joints[place], evidence)}>
                {fractions && evidence.fraction
                  ? fraction(slashed(joints[place]), slashed(evidence))
                  : fraction(plain(joints[place]), plain(evidence))}
              </Equals>
            )}
            <Exact value={posterior} continues />
          </span>,
        ])}
      </div>
    </Scroll>
  );
}

const slashed = ({ fraction }: Numeral) => <mn>{fraction?.[1] === "1" ? fraction[0] : fraction?.join("/")}</mn>;
