/** The search goes on while the user is on another tab, and ends when the training data changes. */
import { effect, signal } from "@preact/signals";
import type { Progress } from "../engine/bridge";
import { run } from "./query";
import { type Settings, settings, training, type Work } from "./work";

export interface Entry {
  settings: Settings;
  description: string;
  accuracy: number;
  rows: number;
}

export interface Standings {
  leaderboard: Entry[];
  tried: number;
}

export interface Result extends Standings {
  settings: Settings;
  description: string;
  verdict: string;
  changed: boolean;
  better: boolean;
}

export interface SearchState extends Standings {
  /** The settings that it started from. */
  before: Settings;
  progress?: Progress;
  stopped?: boolean;
  result?: Result;
  error?: string;
}

export const search = signal<SearchState | null>(null);

let controller = new AbortController();

effect(() => {
  training.value;
  controller.abort();
  search.value = null;
});

export function startSearch(): void {
  search.value = { before: settings.value, leaderboard: [], tried: 0 };
  runSearch("search.find", {});
}

/** Keep the best so far, and test it. */
export function stopSearch(): void {
  const leader = search.value?.leaderboard[0];
  if (search.value && leader) {
    search.value = { ...search.value, stopped: true };
    runSearch("search.stopped", { leader: leader.settings });
  } else {
    controller.abort();
    search.value = null;
  }
}

function runSearch(view: string, params: object): void {
  controller.abort();
  controller = new AbortController();
  const { signal } = controller;
  const update = (news: Partial<SearchState>) => {
    if (search.value && !signal.aborted) search.value = { ...search.value, ...news };
  };
  const work: Work = { training: training.value, settings: search.value?.before };
  const onProgress = (progress: Progress) => update({ progress, ...(progress.partial as Standings | null) });
  run(view, { work, ...params }, { signal, onProgress }).then(
    (result) => update(result.tried ? { result, leaderboard: result.leaderboard, tried: result.tried } : { result }),
    (error: Error) => update({ error: error.name === "AbortError" ? "The search was cancelled." : error.message }),
  );
}
