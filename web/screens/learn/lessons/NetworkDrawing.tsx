import type { BayesNet, Numeral } from "../../../engine/views";
import { m } from "../../../panels/working/formula";
import { plural, significant } from "../../../state/format";
import { ClassName } from "../../../widgets/colours";
import { Grid } from "../../../widgets/tables";

export function short({ decimal, rounded }: Numeral): string {
  const value = Number(decimal);
  return value > 0 && value < 1e-5 ? value.toExponential(2) : significant(value, rounded ? 3 : 6);
}

interface Props {
  net: BayesNet;
  /** Null for a multinomial model, whose nodes are positions in the text and share one table. */
  ticked: string[] | null;
  onTick: (word: string) => void;
}

export function NetworkDrawing({ net: { labels, priors, nodes, more_words, more_classes }, ticked, onTick }: Props) {
  /** A node's table. The column at `used` goes into the product. */
  function table(name: string, titles: string[], columns: Numeral[][], used?: number) {
    const head = titles.map((title) => (
      <span key={title} dir="auto">
        {title}
      </span>
    ));
    const cell = (value: Numeral, at: number) => <span class={at === used ? "used" : ""}>{short(value)}</span>;
    const rows = labels.map((label, c) => [
      <ClassName key={label} label={label} />,
      ...columns.map((values, at) => cell(values[c], at)),
    ]);
    return <Grid name={`Probability of ${name}`} head={[m`T`, ...head]} rows={rows} />;
  }
  const [words, chances] = [nodes.map(({ word }) => word), nodes.map(({ present }) => present)];
  const children = ticked
    ? nodes.map(({ word, present, absent }) => (
        <li key={word}>
          <label class="network-node">
            <input type="checkbox" checked={ticked.includes(word)} onChange={() => onTick(word)} />
            <bdi>{word}</bdi>
          </label>
          {table(`${word} given the topic`, ["= 1", "= 0"], [present, absent], ticked.includes(word) ? 0 : 1)}
        </li>
      ))
    : ["first word", "each later word"].map((position) => (
        <li key={position}>
          <span class="network-node">{position}</span>
          {table(`the ${position} given the topic`, words, chances)}
        </li>
      ));
  return (
    <div class="network">
      <div class="network-root">
        <span class="network-node">topic {m`T`}</span>
        {table("each topic", ["Pr(T)"], [priors], 0)}
      </div>
      <svg aria-hidden="true">
        <marker id="network-arrow" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0 10 5 0 10z" />
        </marker>
        {children.map(({ key }, at) => {
          const across = `${((at + 0.5) / children.length) * 100}%`;
          return <line key={key} x1="50%" y1="0" x2={across} y2="96%" marker-end="url(#network-arrow)" />;
        })}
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
