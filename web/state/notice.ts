import { signal } from "@preact/signals";

export interface Notice {
  kind: "info" | "error";
  message: string;
  actions?: { title: string; run: () => void }[];
}

/** The one message under the header. */
export const notice = signal<Notice | null>(null);

export function tell(message: string): void {
  notice.value = { kind: "info", message };
}

/** Show what went wrong, unless it is only that the user cancelled. */
export function report(error: unknown): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notice.value = { kind: "error", message: error instanceof Error ? error.message : String(error) };
}
