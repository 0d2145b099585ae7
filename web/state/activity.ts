/** Requests that are under way, so that one bar can show their progress and one button can cancel them. */
import { computed, signal } from "@preact/signals";
import { type AskOptions, ask, type Progress } from "../engine/bridge";

/** Quicker work than this never shows. */
const NOTICEABLE_MS = 400;

const reports = signal<ReadonlyMap<AbortController, Progress>>(new Map());

/** The progress of the work that has been running longest. */
export const activity = computed(() => reports.value.values().next().value);

export function cancelAll(): void {
  for (const controller of reports.value.keys()) controller.abort();
}

/** `ask`, with the progress shown and Cancel offered. */
export async function run<T>(view: string, params: object, options: AskOptions = {}): Promise<T> {
  const controller = new AbortController();
  const started = performance.now();
  try {
    return await ask<T>(view, params, {
      signal: AbortSignal.any([controller.signal, options.signal ?? controller.signal]),
      onProgress(progress) {
        options.onProgress?.(progress);
        if (performance.now() - started > NOTICEABLE_MS)
          reports.value = new Map(reports.peek()).set(controller, progress);
      },
    });
  } finally {
    const rest = new Map(reports.peek());
    if (rest.delete(controller)) reports.value = rest;
  }
}
