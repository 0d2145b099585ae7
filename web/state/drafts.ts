/** Text in a box that has not been put to use. It is no part of the work yet, so no saved copy has it. */

import { computed, signal } from "@preact/signals";

export const typedRows = signal("");
export const pastedLines = signal("");

export const hasDraftText = computed(() => Boolean(typedRows.value.trim() || pastedLines.value.trim()));

export function clearDraftText(): void {
  [typedRows.value, pastedLines.value] = ["", ""];
}
