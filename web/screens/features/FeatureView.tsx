import type { Work } from "../../state/work";

export function FeatureView(_: { work: Work; text: string }) {
  return null;
}
