import { site } from "../engine/assets";
import { openExample } from "./intake";
import { text } from "./work";

/** Open what the address asks for, or else the first example. */
export function start(): void {
  text.value = site.examples[0].samples[0];
  openExample(site.examples[0]);
}
