/** The symbols of the working: the usual ones, or those of either lecture. */
import type { ComponentChildren } from "preact";
import type { Line } from "./reply";

export type NotationName = "plain" | "lecture1" | "lecture2";

export interface Notation {
  legend: string;
  prior: ComponentChildren;
  word: (line: Line, bernoulli: boolean) => ComponentChildren;
  joint: ComponentChildren;
  constant: ComponentChildren;
  /** Whether the constant multiplies the products, and so is 1 over their sum. */
  multiplies?: boolean;
  posterior: (label: string) => ComponentChildren;
}

// Preact drops an attribute whose value is false, so this one is given as text.
const RIGID: object = { stretchy: "false" };

const own = (text: string) => <mtext>{text.length > 24 ? `${text.slice(0, 23)}…` : text}</mtext>;

const applied = (name: string, of: ComponentChildren, given?: ComponentChildren) => (
  <mrow>
    <mi>{name}</mi>
    <mo {...RIGID}>(</mo>
    {of}
    {given && (
      <mo {...RIGID} lspace="0.2em" rspace="0.2em">
        |
      </mo>
    )}
    {given}
    <mo {...RIGID}>)</mo>
  </mrow>
);

const pair = (first: ComponentChildren, second: ComponentChildren) => (
  <>
    {first}
    <mo>,</mo>
    {second}
  </>
);

const event = ({ word, kind }: Line, bernoulli: boolean) => (
  <>
    {own(word)}
    {bernoulli && <mo>=</mo>}
    {bernoulli && <mn>{kind === "word" ? 1 : 0}</mn>}
  </>
);

const below = (name: string, index: ComponentChildren) => (
  <msub>
    <mi>{name}</mi>
    <mrow>{index}</mrow>
  </msub>
);

const [c, d, T, W] = ["c", "d", "T", "W"].map((name) => <mi key={name}>{name}</mi>);

export const NOTATIONS: Record<NotationName, Notation> = {
  plain: {
    legend: "c is the class, and d the text.",
    prior: applied("P", c),
    word: (line, bernoulli) => applied("P", event(line, bernoulli), c),
    joint: applied("P", pair(c, d)),
    constant: applied("P", d),
    posterior: (label) => applied("P", own(label), d),
  },
  lecture1: {
    legend: "T is the topic, and W says which words the text has.",
    prior: applied("Pr", T),
    word: (line, bernoulli) => applied("Pr", event(line, bernoulli), T),
    joint: applied("Pr", pair(T, W)),
    constant: <mi>k</mi>,
    multiplies: true,
    posterior: (label) => applied("Pr", own(label), W),
  },
  lecture2: {
    legend: "c is the class, and d the document.",
    prior: below("p", c),
    word: (line, bernoulli) => below("p", pair(event(line, bernoulli), c)),
    joint: (
      <msubsup>
        <mi>p</mi>
        {c}
        <mo>′</mo>
      </msubsup>
    ),
    constant: <mi>P</mi>,
    posterior: (label) => applied("Pr", own(label), d),
  },
};

/** The complement variant's product is a score, and no probability. */
export const COMPLEMENT: Notation = {
  ...NOTATIONS.plain,
  word: (line) => applied("P", own(line.word), [<mtext key="not">{"not\u00a0"}</mtext>, c]),
  joint: applied("s", c),
  constant: <mi>Z</mi>,
};
