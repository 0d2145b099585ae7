import { signal } from "@preact/signals";

/** Acts that happen one at a time, in the order in which they were asked for. A failure stops only itself. */
export class Turns {
  /** How many acts have not ended. */
  readonly waiting = signal(0);
  private last: Promise<unknown> = Promise.resolve();

  take<T>(act: () => T | Promise<T>): Promise<T> {
    this.waiting.value = this.waiting.peek() + 1;
    const done = this.last.then(act).finally(() => this.waiting.value--);
    this.last = Promise.allSettled([done]);
    return done;
  }
}
