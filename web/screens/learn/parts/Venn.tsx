import type { ComponentChildren } from "preact";
import { Figure } from "../../../widgets/Figure";

interface Group {
  name: string;
  members: readonly number[];
}

interface Props {
  title: string;
  items: readonly number[];
  a: Group;
  b: Group;
  /** The set that is taken as the whole world: what lies outside it fades. */
  given?: Group;
  /** Captions for what is in `a` only, in both, in `b` only, and in neither. */
  regions?: readonly string[];
  /** An item, around the origin. */
  draw: (item: number) => ComponentChildren;
}

const CELL = 32;
const TOP = 30;

/** Two overlapping sets. Items slide to the region where they belong. */
export function Venn({ title, items, a, b, given, regions, draw }: Props) {
  const regionOf = (item: number) => [3, 0, 2, 1][+a.members.includes(item) + 2 * +b.members.includes(item)];
  const answer = (group: Group, item: number) => (group.members.includes(item) ? "yes" : "no");
  const rows = items.map((item) => [String(item), answer(a, item), answer(b, item)]);
  const depth = Math.ceil(items.length / 3) * CELL + (regions ? 40 : 24);
  const below = TOP + depth + 16;
  const spare = (width: number) => Math.ceil(items.length / Math.floor((width || CELL) / CELL)) * CELL;
  return (
    <Figure
      title={title}
      numbers={{ head: ["Item", a.name, b.name], rows }}
      height={(width) => below + spare(width) + (regions ? 20 : 0)}
    >
      {(width) => {
        const third = width / 3;
        const place = (item: number) => {
          const region = regionOf(item);
          const together = items.filter((each) => regionOf(each) === region);
          const across = Math.min(together.length, region === 3 ? Math.floor(width / CELL) : 3);
          const [at, lines] = [together.indexOf(item), Math.ceil(together.length / across)];
          const x = (region === 3 ? width / 2 : (region + 0.5) * third) + ((at % across) - (across - 1) / 2) * CELL;
          const first =
            region === 3
              ? below + (regions ? 36 : 16)
              : TOP + depth / 2 + (regions ? 12 : 4) - ((lines - 1) * CELL) / 2;
          return `translate(${x}px, ${first + Math.floor(at / across) * CELL}px)`;
        };
        return (
          <g class="venn">
            <rect class="venn-a" x={1} y={TOP - 4} width={2 * third} height={depth} rx={20} />
            <rect class="venn-b" x={third - 1} y={TOP + 6} width={2 * third} height={depth} rx={20} />
            <text class="venn-name" x={8} y={TOP - 12}>
              {a.name}
            </text>
            <text class="venn-name" x={width - 8} y={TOP - 2} text-anchor="end">
              {b.name}
            </text>
            {regions?.map((caption, at) => (
              <text
                key={caption}
                x={at === 3 ? width / 2 : (at + 0.5) * third}
                y={at === 3 ? below + 12 : TOP + 24}
                text-anchor="middle"
              >
                {caption}
              </text>
            ))}
            {items.map((item) => (
              <g
                key={item}
                class="venn-item"
                opacity={!given || given.members.includes(item) ? 1 : 0.25}
                style={{ transform: place(item) }}
              >
                {draw(item)}
              </g>
            ))}
          </g>
        );
      }}
    </Figure>
  );
}
