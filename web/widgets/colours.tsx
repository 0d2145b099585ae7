/** A class keeps one colour everywhere: the one for its place among the sorted labels. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";

const COLOURS = 10;

/** `<Palette value={labels}>` sets the classes for what it holds. The app provides those of the user's work. */
export const Palette = createContext<readonly string[]>([]);

export const colourAt = (place: number): string => (place < 0 ? "var(--faint)" : `var(--class-${place % COLOURS})`);

export function useColour(): (label: string | null) => string {
  const labels = useContext(Palette);
  return (label) => colourAt(label === null ? -1 : labels.indexOf(label));
}

/** The dot is on the left whichever way the name runs, so that a column of them lines up. */
export function ClassName({ label }: { label: string }) {
  return (
    <bdi dir="ltr" class="class-name" style={{ "--colour": useColour()(label) }}>
      <span dir="auto">
        {/* Labels such as card_not_working have no spaces to break at. */}
        {label.split(/(?<=[_./])/).flatMap((part, at) => (at ? [<wbr key={at} />, part] : [part]))}
      </span>
    </bdi>
  );
}

/** A bar for a share from 0 to 1, in a class's colour. The number belongs beside it. */
export function Bar({ share, label }: { share: number; label?: string }) {
  const colour = useColour();
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%`, background: label === undefined ? "var(--accent)" : colour(label) }} />
    </span>
  );
}
