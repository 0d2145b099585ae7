/** The user's work, as an address states it. No text of theirs is in it, unless they share it on purpose. */
import { signal } from "@preact/signals";
import { site } from "../engine/assets";
import { example } from "./intake";
import { preset } from "./presentation";
import { type Json, method, settings } from "./work";

export type Pairs = [name: string, value: string][];

const SHARED = ["row", "table", "class", "word", "text"];

export const isShared = ([name]: Pairs[number]): boolean => SHARED.includes(name);

/** Whether a part of an address is about the work, and not about where the user is. */
export const isWork = (pair: Pairs[number]): boolean =>
  /^(example$|preset$|set\.|test\.)/.test(pair[0]) || isShared(pair);

/** The stop list that came in a link, and so holds none of the user's words. */
export const linkedStopList = signal<Json | undefined>(undefined);

/** The stop list, if it is the user's own. It may hold names from their data, so the address leaves it out. */
export function ownStopList(): Json | undefined {
  const words = settings.value.stop_words;
  const known = [linkedStopList.value, example.value?.settings?.stop_words];
  return known.some((list) => String(list) === String(words)) ? undefined : words;
}

export function workPairs(): Pairs {
  const shown = example.value;
  const pairs: Pairs = [];
  if (shown && shown !== site.examples[0]) pairs.push(["example", shown.id]);
  if (preset.value) pairs.push(["preset", preset.value]);
  const { stop_words: _, ...others } = settings.value;
  const stated = ownStopList() ? others : settings.value;
  // With no setting named, a link would bring those of its example or its preset.
  const isReset = Object.keys(stated).length === 0 && (preset.value || shown?.settings);
  return [
    ...pairs,
    ...prefixed("set.", isReset ? { variant: "multinomial" } : stated),
    ...prefixed("test.", method.value),
  ];
}

const prefixed = (prefix: string, values: object): Pairs =>
  Object.entries(values).map(([name, value]) => [prefix + name, String(value)]);

export const written = (pairs: Pairs): string => String(new URLSearchParams(pairs));
