interface Order {
  sort: string;
  descending: boolean;
}

interface Props {
  /** This column's name in an order. */
  sort: string;
  title: string;
  class?: string;
  /** Whether the first press puts the largest first. */
  largestFirst?: boolean;
  order: Order;
  onChange: (order: Order) => void;
}

/** The heading of a column that can sort its table. A second press turns the order round. */
export function SortHeading({ sort, title, class: name, largestFirst = false, order, onChange }: Props) {
  const isSorted = sort === order.sort;
  const direction = order.descending ? "descending" : "ascending";
  const descending = isSorted ? !order.descending : largestFirst;
  return (
    <th scope="col" class={name} aria-sort={isSorted ? direction : undefined}>
      <button type="button" class="link" onClick={() => onChange({ sort, descending })}>
        {title}
        {isSorted && <span aria-hidden="true">{order.descending ? " ↓" : " ↑"}</span>}
      </button>
    </th>
  );
}
