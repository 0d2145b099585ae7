import { ask } from "../engine/bridge";
import { type Json, type Settings, settings } from "./work";

export interface Field {
  name: string;
  title: string;
  help: string;
  stage: string;
  control: { type: string; choices?: [value: string, title: string][] };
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

/** Change some settings, if Python accepts the result. If it doesn't, this rejects and nothing changes. */
export async function changeSettings(changes: Settings): Promise<void> {
  const form = await ask<Form>("settings.form", { work: { settings: { ...settings.value, ...changes } } });
  settings.value = form.changes;
}
