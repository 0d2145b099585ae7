import { ask } from "../engine/bridge";
import { type Json, type Settings, settings } from "./work";

export interface Field {
  name: string;
  title: string;
  help: string;
  stage: string;
  control: { type: string; choices?: [value: string, title: string][]; suggestion?: string[] };
  value: Json;
  default: Json;
  /** Why it has no effect, if it has none. */
  unused: string | null;
}

/** The reply of `settings.form`. */
export interface Form {
  summary: string;
  changes: Settings;
  locked: boolean;
  fields: Field[];
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Change some settings, if Python accepts the result. If it doesn't, this rejects and nothing changes. */
export function changeSettings(changes: Settings): Promise<void> {
  // Each change waits for the one before it, which it would otherwise undo.
  const change = lastChange.then(async () => {
    settings.value = await ask("settings.change", { work: { settings: settings.value }, changes });
  });
  lastChange = Promise.allSettled([change]);
  return change;
}
