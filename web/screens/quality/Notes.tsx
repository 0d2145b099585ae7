import type { Summary } from "./summary";

/** What a reader should know before trusting the figures. */
export function Notes({ summary }: { summary: Summary }) {
  if (summary.notes.length === 0) return null;
  return (
    <div class="note warning stack tight">
      {summary.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
