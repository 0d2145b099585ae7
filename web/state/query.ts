import { signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { run } from "./activity";
import { subjectOf, type Work } from "./work";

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

/** A view's answer, kept up to date with its params. Null params ask nothing. An overtaken request is cancelled. */
export function useQuery<T>(view: string, params: ({ work?: Work } & Record<string, unknown>) | null): Query<T> {
  const key = params ? JSON.stringify([view, params, attempts.value]) : undefined;
  const subject = view + subjectOf(params?.work);
  const [outcome, setOutcome] = useState<Outcome<T>>({});

  // A layout effect, so that a keystroke's request leaves before the next paint and not after it.
  useLayoutEffect(() => {
    if (!params) return;
    const overtaken = new AbortController();
    const settle = (result: Partial<Query<T>>) => overtaken.signal.aborted || setOutcome({ key, subject, ...result });
    run<T>(view, params, { signal: overtaken.signal }).then(
      (value) => settle({ value }),
      (error: Error) => settle(error.name === "AbortError" ? { cancelled: true } : { error: error.message }),
    );
    return () => overtaken.abort();
  }, [key]);

  if (!params) return { updating: false, cancelled: false };
  const updating = outcome.key !== key;
  const { value, error, cancelled = false } = outcome.subject === subject ? outcome : ({} as Outcome<T>);
  return { value, error, updating, cancelled: cancelled && !updating };
}
