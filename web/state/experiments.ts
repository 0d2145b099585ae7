/** Pinned runs. They hold no text, and stay when the data or the settings change. */
import { signal } from "@preact/signals";
import { run } from "./query";
import { type Settings, work } from "./work";

/** `Experiment` in nbcore/evaluation/experiments.py. */
export interface Experiment {
  name: string;
  tested_on: string;
  settings: Settings;
  rows: number;
  accuracy: number;
  accuracy_interval: [low: number, high: number];
  macro_f: number;
  macro_f_interval: [low: number, high: number];
  fingerprint: string;
  right: string;
}

export const experiments = signal<readonly Experiment[]>([]);

/** Pin the present run, unless it is pinned already, and return it as it stands in the list. */
export async function pin(): Promise<Experiment> {
  const made = await run("quality.pin", { work: work.value });
  const same = experiments.value.find((each) => JSON.stringify({ ...each, name: made.name }) === JSON.stringify(made));
  if (same) return same;
  const pinned = { ...made, name: freeName(made.name) };
  experiments.value = [...experiments.value, pinned];
  return pinned;
}

export function unpin(experiment: Experiment): void {
  experiments.value = experiments.value.filter((each) => each !== experiment);
}

function freeName(wanted: string): string {
  let name = wanted;
  for (let copy = 2; experiments.value.some((each) => each.name === name); copy++) name = `${wanted} (${copy})`;
  return name;
}
