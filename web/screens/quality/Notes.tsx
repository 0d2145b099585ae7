import { settings } from "../../state/work";
import { search } from "../search/state";
import type { Summary } from "./summary";

const SEARCHED =
  "The search chose these settings on most of these same rows, so the figures here can be a little high. " +
  "Its own score comes from rows that had no say.";

/** What a reader should know before trusting the figures. */
export function Notes({ summary }: { summary: Summary }) {
  const found = search.value?.result;
  const searched =
    summary.method && found?.changed && JSON.stringify(found.settings) === JSON.stringify(settings.value);
  const notes = searched ? [...summary.notes, SEARCHED] : summary.notes;
  if (notes.length === 0) return null;
  return (
    <div class="note warning stack tight">
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
