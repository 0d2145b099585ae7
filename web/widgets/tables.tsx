/** What tables and lists of figures are built from. */
import type { ComponentChildren } from "preact";
import { whole } from "../state/format";
import { LinkButton, StepButton } from "./buttons";

/** For a table or a formula that may be wider than the screen. It takes focus, so that arrow keys can scroll it. */
export function Scroll({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not let the keyboard reach a scrolling box otherwise.
    <div class="scroll" tabIndex={0}>
      {children}
    </div>
  );
}

/** A row of column headings. An empty one leaves a gap. */
export function Head({ titles }: { titles: readonly (string | [title: ComponentChildren, className?: string])[] }) {
  const headings = titles.map((each, at) => {
    const [title, className] = typeof each === "string" ? [each] : each;
    return title ? (
      <th key={at} scope="col" class={className}>
        {title}
      </th>
    ) : (
      <td key={at} />
    );
  });
  return (
    <thead>
      <tr>{headings}</tr>
    </thead>
  );
}

interface Order<Sort> {
  sort: Sort;
  descending: boolean;
}

interface SortProps<Sort> {
  /** This column's name in an order. */
  sort: Sort;
  title: string;
  class?: string;
  /** Whether the first press puts the largest first. */
  largestFirst?: boolean;
  order: Order<Sort>;
  onChange: (order: Order<Sort>) => void;
}

/** The heading of a column that can sort its table. A second press turns the order round. */
export function SortHeading<Sort>({
  sort,
  title,
  class: name,
  largestFirst = false,
  order,
  onChange,
}: SortProps<Sort>) {
  const isSorted = sort === order.sort;
  const direction = order.descending ? "descending" : "ascending";
  const descending = isSorted ? !order.descending : largestFirst;
  return (
    <th scope="col" class={name} aria-sort={isSorted ? direction : undefined}>
      <LinkButton onClick={() => onChange({ sort, descending })}>
        {title}
        {isSorted && <span aria-hidden="true">{order.descending ? " ↓" : " ↑"}</span>}
      </LinkButton>
    </th>
  );
}

interface PagerProps {
  /** The position of the first row shown, from 0. */
  start: number;
  size: number;
  total: number;
  onChange: (start: number) => void;
}

export function Pager({ start, size, total, onChange }: PagerProps) {
  if (total <= size) return null;
  return (
    <div class="row pager">
      <StepButton spent={start === 0} onClick={() => onChange(Math.max(0, start - size))}>
        Previous
      </StepButton>
      <span role="status">
        {whole(start + 1)}–{whole(Math.min(start + size, total))} of {whole(total)}
      </span>
      <StepButton spent={start + size >= total} onClick={() => onChange(start + size)}>
        Next
      </StepButton>
    </div>
  );
}

interface GridProps {
  name: string;
  head: readonly ComponentChildren[];
  rows: readonly (readonly ComponentChildren[])[];
  /** For row names that may be written from right to left. */
  dir?: "auto";
}

/** A table whose first column names the rows. */
export function Grid({ name, head, rows, dir }: GridProps) {
  return (
    <table class="numbers" aria-label={name}>
      <Head titles={head.map((title) => [title])} />
      <tbody>
        {rows.map(([first, ...cells], row) => (
          <tr key={row}>
            <th scope="row" dir={dir}>
              {first}
            </th>
            {cells.map((cell, at) => (
              <td key={at}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One named figure in a `<dl>`. Any children are a hint under it. */
export function Stat(props: { title: string; value: string; class?: string; children?: ComponentChildren }) {
  return (
    <div class={props.class}>
      <dt>{props.title}</dt>
      <dd class="score">{props.value}</dd>
      {props.children !== undefined && <dd class="hint">{props.children}</dd>}
    </div>
  );
}
