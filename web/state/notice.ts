import { computed, effect, signal } from "@preact/signals";
import { lastChanged } from "./history";
import { tab } from "./route";

export interface Action {
  title: string;
  run: () => void;
}

export interface Notice {
  kind: "info" | "error";
  message: string;
  actions?: [Action] | [Action, Action];
}

/** The one message under the header. Set it after the change, and after the move, that it is about. */
export const notice = signal<Notice | null>(null);

const itsTab = signal(tab.peek());
/** A notice shows only on the screen where it was given. */
export const noticeHere = computed(() => (itsTab.value === tab.value ? notice.value : null));

effect(() => {
  if (notice.value) itsTab.value = tab.peek();
});

// A notice is about the work as it stood, so the next change ends it. Trying a text does not.
effect(() => {
  if (Object.keys(lastChanged.value).some((part) => part !== "text")) notice.value = null;
});

export function tell(message: string, actions?: Notice["actions"]): void {
  notice.value = { kind: "info", message, actions };
}

/** Show what went wrong, unless it is only that the user cancelled. */
export function report(error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notice.value = { kind: "error", message: error instanceof Error ? error.message : String(error) };
}
