/** Pinned runs. They hold no text, and stay when the data or the settings change. */

import type { Experiment } from "../engine/views";
import { change } from "./history";
import { run } from "./query";
import { isEqual } from "./values";
import { experiments, work } from "./work";

/** Pin the present run, unless it is pinned already, and return it as it stands in the list. */
export async function pin(): Promise<Experiment> {
  const made = await run("quality.pin", { work: work.value });
  const same = experiments.value.find((each) => isEqual({ ...each, name: made.name }, made));
  if (same) return same;
  const pinned = { ...made, name: freeName(made.name) };
  change("Pin a run", { experiments: [...experiments.value, pinned] });
  return pinned;
}

export function unpin(experiment: Experiment): void {
  change("Unpin a run", { experiments: experiments.value.filter((each) => each !== experiment) });
}

function freeName(wanted: string): string {
  let name = wanted;
  for (let copy = 2; experiments.value.some((each) => each.name === name); copy++) name = `${wanted} (${copy})`;
  return name;
}
