import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import { Answer } from "../../../widgets/Answer";
import { percent, whole } from "../../../widgets/format";
import { Plot } from "../../../widgets/Plot";
import type { Quantity } from "../../working/math";
import { quantity } from "../../working/math";
import { Controls } from "../parts/blocks";
import { digits, equation, m } from "../parts/formula";
import { Slider } from "../parts/inputs";

type Point = [p: number, height: number];

/** The reply of `learn.likelihood`. */
export interface Fit {
  hits: number;
  misses: number;
  total: number;
  best: { p: Quantity; likelihood: Quantity };
  guess: { p: Quantity; likelihood: Quantity };
  share_of_best: Quantity;
  curve: Point[];
  log_curve: Point[];
}

interface Props {
  hits: string;
  misses: string;
  /** What the hits and the misses are. */
  names: [string, string];
  /** The controls that choose them. */
  children: ComponentChildren;
}

export function Curves({ hits, misses, names, children }: Props) {
  const [guess, setGuess] = useState(0.5);
  const query = useQuery<Fit>("learn.likelihood", { hits, misses, guess: String(guess) });
  return (
    <div class="stack">
      <Controls>
        {children}
        <Slider label="Your guess at p" max={1} step={0.01} value={guess} onChange={setGuess} />
      </Controls>
      <Answer query={query}>
        {(fit) => (
          <div class="stack">
            <p>
              Seen: <strong>{whole(fit.hits)}</strong> <bdi>{names[0]}</bdi>, <strong>{whole(fit.misses)}</strong>{" "}
              {names[1]}. Your guess gives {m`L(${digits(fit.guess.p)}) ≈ ${digits(fit.guess.likelihood)}`}, which is{" "}
              <strong>{percent(Number(fit.share_of_best.decimal))}</strong> of the peak.
            </p>
            <div class="columns">
              <Curve fit={fit} title="The likelihood" axis="L(p), as a share of its peak" points={fit.curve} />
              <Curve fit={fit} title="Its logarithm peaks at the same place" axis="log L(p)" points={fit.log_curve} />
            </div>
            <Derivation {...fit} />
          </div>
        )}
      </Answer>
    </div>
  );
}

function Curve({ fit, title, axis, points }: { fit: Fit; title: string; axis: string; points: Point[] }) {
  const at = (p: Quantity) => points.filter(([x]) => Math.abs(x - Number(p.decimal)) < 1e-6);
  return (
    <Plot
      title={title}
      height={230}
      x={{ title: "p", range: [0, 1] }}
      y={{ title: axis }}
      series={[
        { name: "curve", points, colour: "var(--accent)" },
        { name: "peak", points: at(fit.best.p), look: "dots", colour: "var(--ink)" },
        { name: "your guess", points: at(fit.guess.p), look: "dots", colour: "var(--class-3)" },
      ]}
    />
  );
}

function Derivation({ hits, misses, total, best }: Fit) {
  const steps = [
    ["Write the likelihood", "one factor for each observation", equation`L(p) = p^${hits} · (1 − p{)}^${misses}`],
    ["Take the logarithm", "products become sums", equation`log L(p) = ${hits} log p + ${misses} log(1 − p)`],
    ["Differentiate", "the slope of the second curve", equation`d/{d p} log L(p) = ${hits}/p − ${misses}/{1 − p}`],
    hits && misses
      ? [
          "Solve",
          "at the peak the slope is 0",
          equation`${hits}(1 − p) = ${misses} p ; " ⇒ " p = ${hits}/${total} = ${quantity(best.p)}`,
        ]
      : [
          "Solve",
          "the slope is never 0, so the peak is at the edge",
          equation`p = ${hits}/${total} = ${quantity(best.p)}`,
        ],
  ] as const;
  return (
    <ol class="derivation">
      {steps.map(([title, why, formula]) => (
        <li key={title}>
          <p>
            <strong>{title}</strong> <span class="hint">{why}</span>
          </p>
          {formula}
        </li>
      ))}
    </ol>
  );
}
