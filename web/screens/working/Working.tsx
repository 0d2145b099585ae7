import type { Work } from "../../state/work";

export function Working(_: { work: Work; text: string }) {
  return null;
}
