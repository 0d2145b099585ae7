/** What the user made in a piece of work. A file on their disk, an example and a link can all be opened again. */

import { effect } from "@preact/signals";
import { site } from "../engine/site";
import type { Data, Part, Work } from "../engine/views";
import { plural } from "./format";
import { route } from "./route";
import { isEqual } from "./values";

export const isSameWork = (a: Work, b: Work): boolean =>
  (Object.keys(a) as (keyof Work)[]).every((key) => isEqual(a[key], b[key]));

/** Stays the same through edits and other ways of reading. */
const sourceOf = (part?: Part) => part && ("files" in part ? part.files[0].id : part.rows);

/** Each part of the work's data, with the edits that were made on it. */
function partsOf({ training, test, batch, putAway }: Work) {
  const inData = (data: Data) =>
    data.parts.map((part, at) => ({
      source: sourceOf(part),
      isPasted: "files" in part && Boolean(part.typed ?? data.typed),
      edits: at === 0 ? data.edits : [],
    }));
  return [training, test, batch, ...putAway].flatMap((data) => (data ? inData(data) : []));
}

/** The stop lists that came with an example or a link. The user's own is never in the address. */
const givenStopLists = new Set(site.examples.map(({ settings }) => String(settings?.stop_words)));
effect(() => {
  givenStopLists.add(String(route.value.get("set.stop_words")));
});

/** What the user made besides rows, each with its name. */
function extrasOf({ model, settings, labelling, experiments }: Work): [name: string, value: unknown][] {
  const extras = experiments.map((run): [string, unknown] => ["pinned runs", run]);
  // A table from a lesson or a link goes by another name until the user changes it.
  if (model?.name === "Typed table" && "tables" in model) extras.push(["a typed table", model.tables]);
  if (labelling.classes.length) extras.push(["named classes", labelling.classes]);
  if (settings.stop_words && !givenStopLists.has(String(settings.stop_words)))
    extras.push(["a stop list", settings.stop_words]);
  return extras;
}

/** In words. It is empty if the work holds nothing of the user's. */
export function madeIn(work: Work): string {
  const parts = partsOf(work);
  const edits = parts.reduce((count, part) => count + part.edits.length, 0);
  return [
    ...(parts.some((part) => part.isPasted) ? ["pasted rows"] : []),
    ...(edits ? [plural(edits, "edit or decision", "edits and decisions")] : []),
    ...new Set(extrasOf(work).map(([name]) => name)),
  ].join(", ");
}

export const isSameSubject = (a: Work, b: Work): boolean =>
  sourceOf(a.training?.parts[0]) === sourceOf(b.training?.parts[0]) && a.model?.name === b.model?.name;

/** Edits are only ever added at the end, so the last one stands for those before it. */
function hasRowsOf(later: Work, earlier: Work): boolean {
  const present = partsOf(later);
  return partsOf(earlier)
    .filter(({ isPasted, edits }) => isPasted || edits.length)
    .every(({ source, edits }) =>
      present.some((part) => part.source === source && isEqual(part.edits[edits.length - 1], edits.at(-1))),
    );
}

function hasExtrasOf(later: Work, earlier: Work): boolean {
  const present = extrasOf(later);
  return extrasOf(earlier).every((extra) => present.some((each) => isEqual(each[1], extra[1])));
}

export const hasAllOf = (later: Work, earlier: Work): boolean =>
  hasRowsOf(later, earlier) && hasExtrasOf(later, earlier);

/** Whether `later` takes the place of `earlier` with no loss. On the same data, to change a stop list is no loss. */
export const carriesOn = (later: Work, earlier: Work): boolean =>
  hasRowsOf(later, earlier) && (isSameSubject(later, earlier) || hasExtrasOf(later, earlier));
