/** Pinned runs. They hold no text, and stay when the data or the settings change. */

import { signal } from "@preact/signals";
import type { Experiment } from "../engine/views";
import { run } from "./query";
import { work } from "./work";

export const experiments = signal<Experiment[]>([]);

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
