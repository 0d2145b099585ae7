/** Asking Python: once with `run`, or for as long as a component is shown with `useQuery`. */
import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import {
  type AskOptions,
  ask,
  type Exact,
  type Params,
  type Progress,
  type ReplyOf,
  type View,
} from "../engine/bridge";
import { subjectOf } from "./work";

/** Work that is quicker than this gets no progress bar. */
const NOTICEABLE_MS = 400;

/** The requests under way, so that one bar can show their progress and one button can cancel them. */
const progressByRequest = signal<ReadonlyMap<AbortController, Progress>>(new Map());

/** The progress of the work that has been running longest. */
export const activity = computed(() => progressByRequest.value.values().next().value);

export function cancelAll(): void {
  for (const controller of progressByRequest.value.keys()) controller.abort();
}

/** `ask`, with the progress shown and Cancel offered. */
export async function run<V extends View, Given extends Params<V>>(
  view: V,
  params: Exact<V, Given>,
  options: AskOptions<V> = {},
): Promise<ReplyOf<V>> {
  const controller = new AbortController();
  const started = performance.now();
  try {
    return await ask<V, Given>(view, params, {
      signal: AbortSignal.any([controller.signal, options.signal ?? controller.signal]),
      onProgress(progress) {
        options.onProgress?.(progress);
        if (performance.now() - started > NOTICEABLE_MS)
          progressByRequest.value = new Map(progressByRequest.peek()).set(controller, progress);
      },
    });
  } finally {
    const rest = new Map(progressByRequest.peek());
    if (rest.delete(controller)) progressByRequest.value = rest;
  }
}

export interface Query<T> {
  /** The latest answer. While a newer one is on its way it is still here, unless it was about other data. */
  value?: T;
  error?: string;
  updating: boolean;
  cancelled: boolean;
}

interface Outcome<T> extends Partial<Query<T>> {
  key?: string;
  subject?: string;
}

const attempts = signal(0);

/** Ask again for everything that is on the screen. */
export function resume(): void {
  attempts.value++;
}

const workIn = (params: Params<View> | null) => (params && "work" in params ? params.work : undefined);

/** A view's answer, kept up to date with its params. Null params ask nothing. An overtaken request is cancelled. */
export function useQuery<V extends View, Given extends Params<V>>(
  view: V,
  params: Exact<V, Given> | null,
): Query<ReplyOf<V>> {
  type T = ReplyOf<V>;
  const key = params ? JSON.stringify([view, params, attempts.value]) : undefined;
  const subject = view + subjectOf(workIn(params));
  const [outcome, setOutcome] = useState<Outcome<T>>({});

  // A layout effect, so that a keystroke's request leaves before the next paint and not after it.
  useLayoutEffect(() => {
    if (!params) return;
    const controller = new AbortController();
    const finish = (result: Partial<Query<T>>) => controller.signal.aborted || setOutcome({ key, subject, ...result });
    run<V, Given>(view, params, { signal: controller.signal }).then(
      (value) => finish({ value }),
      (error: Error) => finish(error.name === "AbortError" ? { cancelled: true } : { error: error.message }),
    );
    return () => controller.abort();
  }, [key]);

  if (!params) return { updating: false, cancelled: false };
  const updating = outcome.key !== key;
  const { value, error, cancelled = false }: Outcome<T> = outcome.subject === subject ? outcome : {};
  return { value, error, updating, cancelled: cancelled && !updating };
}
