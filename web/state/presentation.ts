import { signal } from "@preact/signals";

/** The controls that a teacher's link hides: tabs and settings by name, and "settings", "save" and "own-data". */
export const hidden = signal<ReadonlySet<string>>(new Set());
