import { useColour } from "./ClassName";

/** A bar for a share from 0 to 1, in a class's colour. The number belongs beside it. */
export function Bar({ share, label }: { share: number; label?: string }) {
  const colour = useColour();
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%`, background: label === undefined ? "var(--accent)" : colour(label) }} />
    </span>
  );
}
