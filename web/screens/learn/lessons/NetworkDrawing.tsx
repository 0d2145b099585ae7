import type { Quantity } from "../../../panels/working/math";
import { plural, significant } from "../../../state/format";
import { ClassName } from "../../../widgets/colours";
import { m } from "../parts/formula";

/** Part of the reply of `learn.network`. Each list of values has one for every label. */
export interface Net {
  labels: string[];
  priors: Quantity[];
  nodes: { word: string; present: Quantity[]; absent: Quantity[] }[];
  more_words: number;
  more_classes: number;
}

export function short({ decimal, rounded }: Quantity): string {
  const value = Number(decimal);
  return value > 0 && value < 1e-5 ? value.toExponential(2) : significant(value, rounded ? 3 : 6);
}

interface Props {
  net: Net;
  /** Null for a multinomial model, whose nodes are positions in the text and share one table. */
  ticked: string[] | null;
  onTick: (word: string) => void;
}

export function NetworkDrawing({ net: { labels, priors, nodes, more_words, more_classes }, ticked, onTick }: Props) {
  const children = ticked
    ? nodes.map(({ word, present, absent }) => (
        <li key={word}>
          <label class="network-node">
            <input type="checkbox" checked={ticked.includes(word)} onChange={() => onTick(word)} />
            <bdi>{word}</bdi>
          </label>
          <NodeTable
            name={`Probability of ${word} given the topic`}
            labels={labels}
            columns={[
              ["= 1", present],
              ["= 0", absent],
            ]}
            used={ticked.includes(word) ? 0 : 1}
          />
        </li>
      ))
    : ["first word", "each later word"].map((position) => (
        <li key={position}>
          <span class="network-node">{position}</span>
          <NodeTable
            name={`Probability of the ${position} given the topic`}
            labels={labels}
            columns={nodes.map(({ word, present }) => [word, present])}
          />
        </li>
      ));
  return (
    <div class="network">
      <div class="network-root">
        <span class="network-node">topic {m`T`}</span>
        <NodeTable name="Probability of each topic" labels={labels} columns={[["Pr(T)", priors]]} used={0} />
      </div>
      <svg aria-hidden="true">
        <marker id="network-arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 10 5 0 10z" />
        </marker>
        {children.map(({ key }, at) => (
          <line
            key={key}
            x1="50%"
            y1="0"
            x2={`${((at + 0.5) / children.length) * 100}%`}
            y2="96%"
            marker-end="url(#network-arrow)"
          />
        ))}
      </svg>
      <ul class="plain">{children}</ul>
      {more_words + more_classes > 0 && (
        <p class="hint">
          These words differ most between the topics. Left out: {plural(more_words, "word")}
          {more_classes > 0 && ` and ${plural(more_classes, "smaller topic")}`}.
        </p>
      )}
    </div>
  );
}

interface TableProps {
  name: string;
  labels: string[];
  columns: [title: string, values: Quantity[]][];
  /** The column that goes into the product. */
  used?: number;
}

function NodeTable({ name, labels, columns, used }: TableProps) {
  return (
    <table class="numbers" aria-label={name}>
      <thead>
        <tr>
          <th scope="col">{m`T`}</th>
          {columns.map(([title]) => (
            <th key={title} scope="col" dir="auto">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {labels.map((label, c) => (
          <tr key={label}>
            <th scope="row">
              <ClassName label={label} />
            </th>
            {columns.map(([title, values], at) => (
              <td key={title} class={at === used ? "used" : ""}>
                {short(values[c])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
