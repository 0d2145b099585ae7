import { batch } from "@preact/signals";
import { hasOwnWork, place, snapshot } from "./intake";
import { notice } from "./notice";
import { opened, type Settings, settings, type TypedTables, text, training } from "./work";

export type Typed = { rows: [label: string | null, text: string][] } | { tables: TypedTables };

/** Open rows or a table that came from a lesson or a link. If that displaces the user's own work, it can be undone. */
export function openTyped(name: string, typed: Typed, itsSettings: Settings, itsText: string): void {
  const earlier = hasOwnWork.value && (opened.value ?? training.value);
  const undo = snapshot();
  batch(() => {
    if ("rows" in typed) place({ name, typed: true, edits: [], parts: [typed] }, "replace");
    else opened.value = { name, ...typed };
    settings.value = itsSettings;
    text.value = itsText;
    if (earlier)
      notice.value = {
        kind: "info",
        message: `${name} has replaced ${earlier.name}.`,
        actions: [{ title: "Undo", run: undo }],
      };
  });
}
