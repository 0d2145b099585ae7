import type { ComponentChildren } from "preact";
import { isWork, written } from "../../../state/address";
import { route } from "../../../state/route";

/** Leads to the Data tab with a preset's settings in place of the current ones. The data stays. */
export function PresetLink({ id, children }: { id: string; children: ComponentChildren }) {
  const kept = [...route.value].filter((pair) => pair[0] === "example" || (!isWork(pair) && pair[0] !== "tab"));
  return <a href={`#${written([["tab", "data"], ...kept, ["preset", id]])}`}>{children}</a>;
}
