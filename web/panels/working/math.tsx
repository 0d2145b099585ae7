/** Python's numbers in MathML. The lower-case functions give pieces for a `<math>` of your own. */

import type { ComponentChildren } from "preact";
import type { Numeral, Unreduced } from "../../engine/views";
import "./working.css";

/** A formula can't wrap, so a fraction with more digits than this is set apart from it. */
const INLINE_DIGITS = 16;

export const Formula = ({ children }: { children: ComponentChildren }) => (
  <math class="formula" displaystyle>
    {children}
  </math>
);

export const fraction = (above: ComponentChildren, below: ComponentChildren) => (
  <mfrac>
    <mrow>{above}</mrow>
    <mrow>{below}</mrow>
  </mfrac>
);

/** "0.25", "1/3", "7.4e-5" or "10^(-4.3e19)". */
export function number(text: string): ComponentChildren {
  if (text.startsWith("10^"))
    return (
      <msup>
        <mn>10</mn>
        {number(text.slice(4, -1))}
      </msup>
    );
  const [above, below] = text.split("/");
  if (below) return fraction(<mn>{above}</mn>, <mn>{below}</mn>);
  const [digits, exponent] = text.replaceAll("-", "−").replace("+", "").split("e");
  if (!exponent) return <mn>{digits}</mn>;
  return (
    <mrow>
      <mn>{digits}</mn>
      <mo>×</mo>
      <msup>
        <mn>10</mn>
        <mn>{exponent}</mn>
      </msup>
    </mrow>
  );
}

const isInline = (value: Numeral): boolean => value.fraction?.every((half) => half.length <= INLINE_DIGITS) ?? false;

/** One form: the fraction if it is short, and otherwise the decimal. */
export function quantity(value: Numeral): ComponentChildren {
  if (!value.fraction || !isInline(value)) return number(value.decimal);
  return number(value.fraction[1] === "1" ? value.fraction[0] : value.fraction.join("/"));
}

export const sum = (terms: ComponentChildren[]): ComponentChildren =>
  terms.flatMap((term, place) => (place ? [<mo key={place}>+</mo>, term] : [term]));

export const ratio = ({ above, below }: Unreduced): ComponentChildren =>
  below.length ? fraction(sum(above.map(number)), sum(below.map(number))) : number(above[0]);

export function raised(base: ComponentChildren, power: number): ComponentChildren {
  if (power === 1) return base;
  return (
    <msup>
      <mrow class="bracketed">{base}</mrow>
      {number(String(power))}
    </msup>
  );
}

/** A step of a chain of equations. Each is a formula of its own, so that the chain can wrap between them. */
export const Equals = ({ roughly, children }: { roughly?: boolean; children: ComponentChildren }) => (
  <Formula>
    <mo lspace="0.25em" rspace="0.25em">
      {roughly ? "≈" : "="}
    </mo>
    {children}
  </Formula>
);

export const Estimate = (props: { ratio: Unreduced }) => <Formula>{ratio(props.ratio)}</Formula>;

/** 2/27 ≈ 0.0740741. With `continues`, it starts with its own sign of equality. */
export function Exact({ value, continues }: { value: Numeral; continues?: boolean }) {
  const inline = isInline(value);
  const roughly = !inline && value.rounded;
  const First = continues || roughly ? Equals : Formula;
  return (
    <span class="chain">
      <First roughly={roughly}>{quantity(value)}</First>
      {inline && value.fraction?.[1] !== "1" && <Equals roughly={value.rounded}>{number(value.decimal)}</Equals>}
      {!inline && value.fraction && (
        <details class="long-fraction">
          <summary>exactly</summary>
          <span>{value.fraction[0]}</span>
          <span class="unseen"> over </span>
          <span>{value.fraction[1]}</span>
        </details>
      )}
    </span>
  );
}
