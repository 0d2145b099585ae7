import { ask } from "../engine/bridge";
import type { SettingValues } from "../engine/views";
import { change } from "./history";
import { useQuery } from "./query";
import { opened, settings } from "./work";

export const useSettingsForm = () =>
  useQuery("settings.form", { work: { settings: settings.value, model: opened.value } });

let lastChange: Promise<unknown> = Promise.resolve();

/** Change some settings, if Python accepts the result. If it doesn't, this rejects and nothing changes. */
export function changeSettings(changes: SettingValues): Promise<void> {
  // Each change waits for the one before it, which it would otherwise undo.
  const made = lastChange.then(async () => {
    const next = await ask("settings.change", { work: { settings: settings.value }, changes });
    change(`Change ${Object.keys(changes).join(", ").replaceAll("_", " ")}`, { settings: next }, true);
  });
  lastChange = Promise.allSettled([made]);
  return made;
}
