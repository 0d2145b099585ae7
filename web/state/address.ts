/** The user's work, as an address states it. No text of theirs is in it, unless they share it on purpose. */
import { site } from "../engine/assets";
import { example } from "./intake";
import { preset } from "./presentation";
import { method, settings } from "./work";

export type Pairs = [name: string, value: string][];

const SHARED = ["row", "table", "class", "word", "text"];

export const isShared = ([name]: Pairs[number]): boolean => SHARED.includes(name);

/** Whether a part of an address is about the work, and not about where the user is. */
export const isWork = (pair: Pairs[number]): boolean =>
  /^(example$|preset$|set\.|test\.)/.test(pair[0]) || isShared(pair);

export function workPairs(): Pairs {
  const shown = example.value;
  const pairs: Pairs = [];
  if (shown && shown !== site.examples[0]) pairs.push(["example", shown.id]);
  if (preset.value) pairs.push(["preset", preset.value]);
  // With no setting named, a link would bring those of its example or its preset.
  const isReset = Object.keys(settings.value).length === 0 && (preset.value || shown?.settings);
  return [
    ...pairs,
    ...prefixed("set.", isReset ? { variant: "multinomial" } : settings.value),
    ...prefixed("test.", method.value),
  ];
}

const prefixed = (prefix: string, values: object): Pairs =>
  Object.entries(values).map(([name, value]) => [prefix + name, String(value)]);

export const written = (pairs: Pairs): string => String(new URLSearchParams(pairs));
