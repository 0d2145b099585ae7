import { signal } from "@preact/signals";

const values = signal<ReadonlyMap<string, unknown>>(new Map());

/** Like `useState`, but the value is still there when the reader comes back from another screen. */
export function useLasting<T>(name: unknown[], initial: T): [T, (value: T) => void] {
  const key = JSON.stringify(name);
  function set(value: T) {
    values.value = new Map(values.value).set(key, value);
  }
  return [(values.value.get(key) as T | undefined) ?? initial, set];
}
