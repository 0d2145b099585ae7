import type { Work } from "../../state/work";

export function Words(_: { work: Work }) {
  return null;
}
