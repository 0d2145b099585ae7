import { useQuery } from "../../../state/query";
import type { Work } from "../../../state/work";
import { SlideNote } from "./blocks";
import type { Estimates } from "./estimates";
import { useExamples } from "./Material";

/** Where a slide prints another posterior for just this table and text, both values. */
export function PrintedPosterior({ work, text }: { work: Work; text: string }) {
  const tables = JSON.stringify(work.model && "tables" in work.model && work.model.tables);
  const slide = useExamples().value?.find(
    (example) => example.printed.length && example.text === text && JSON.stringify(example.tables) === tables,
  );
  const table = useQuery<Estimates>("learn.table", slide ? { work, text, only_text: true } : null).value;
  if (!slide || !table?.posteriors.length) return null;
  const worked = (label: string) => Number(table.posteriors[table.labels.indexOf(label)].decimal).toFixed(3);
  return (
    <SlideNote>
      It prints {slide.printed.map(([, value]) => value).join(" and ")} for this document. That is a slip: its own
      tables give {slide.printed.map(([label]) => worked(label)).join(" and ")}.
    </SlideNote>
  );
}
