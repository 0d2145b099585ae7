import type { Work } from "../../state/work";

export function Confidence(_: { work: Work; text: string }) {
  return null;
}
