import type { ComponentChildren } from "preact";

/** For a table or a formula that may be wider than the screen. It takes focus, so that arrow keys can scroll it. */
export function Scroll({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari does not let the keyboard reach a scrolling box otherwise.
    <div class="scroll" tabIndex={0}>
      {children}
    </div>
  );
}
