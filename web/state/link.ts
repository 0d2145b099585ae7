/**
 * Keeps the address and the work in step, both ways, so that a link, Back and Forward all restore the work.
 * The address holds none of the user's text, unless they share it on purpose.
 */

import { batch, effect, signal, untracked } from "@preact/signals";
import { ask } from "../engine/bridge";
import { site } from "../engine/site";
import type { Link, RowsPart, SettingValues, SharedTables } from "../engine/views";
import { change, startWith } from "./history";
import { beingRead, example, hasOwnWork, openExample, openTyped } from "./intake";
import { notice, report } from "./notice";
import { HIDEABLE } from "./presentation";
import { go, href, route, TABS } from "./route";
import { method, opened, preset, settings, subjectOf, training } from "./work";

export type Pairs = [name: string, value: string][];

const SHARED = ["row", "table", "class", "word", "text"];

export const isShared = ([name]: Pairs[number]): boolean => SHARED.includes(name);

/** Whether a part of an address is about the work, and not about where the user is. */
export const isWork = (pair: Pairs[number]): boolean =>
  /^(example$|preset$|set\.|test\.)/.test(pair[0]) || isShared(pair);

/** The stop list that came in a link, and so holds none of the user's words. */
const linkedStopList = signal<SettingValues[string]>();

/** The stop list, if it is the user's own. It may hold names from their data, so the address leaves it out. */
export function ownStopList(): SettingValues[string] | undefined {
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
  // A link with no settings gets its example's or its preset's, so name one to ask for the defaults.
  const isReset = Object.keys(stated).length === 0 && (preset.value || shown?.settings);
  return [
    ...pairs,
    ...prefixed("set.", isReset ? { variant: "multinomial" } : stated),
    ...prefixed("test.", method.value),
  ];
}

const prefixed = (prefix: string, values: object): Pairs =>
  Object.entries(values).map(([name, value]) => [prefix + name, String(value)]);

export const toFragment = (pairs: Pairs): string => String(new URLSearchParams(pairs));

/** What is kept with each step of the history: whose data was open, and whether the step changed the work. */
interface Step {
  subject: string;
  isChange?: boolean;
}

const READING = "the link";
/** Browsers refuse more than about ten changes of address a second, which a slider would exceed. */
const DEBOUNCE_MS = 200;
let debounce: number | undefined;
/** The link that is being opened. Until it is open, the work is not written to the address. */
const linkBeingOpened = signal<URLSearchParams | null>(null);
/** Data that came in a link stays in the address for as long as it is unchanged. */
let linkedData: { pairs: Pairs; source: object | null } | undefined;

const source = () => opened.value ?? training.value;
const subject = () => (hasOwnWork.value ? subjectOf({ training: training.value, model: opened.value }) : "");
const workNow = (): Pairs => [
  ...workPairs(),
  ...(linkedData && linkedData.source === source() ? linkedData.pairs : []),
];

/** Open what the address asks for, or else the first example. */
export function followAddress(): void {
  if (!source()) startWith({ text: site.examples[0].samples[0] });
  openLink().catch(report);
  addEventListener("hashchange", () => {
    const step: Step | null = history.state;
    // This step of the history was made with other data. Keep the open data, and correct the address instead.
    if (step && step.subject !== subject()) writeAddress(false);
    else openLink(step !== null).catch(report);
  });
  effect(() => {
    workNow();
    subject();
    if (!linkBeingOpened.value) untracked(() => writeAddress(true));
  });
}

/** Write the work into the address. A run of changes, such as a slider's, makes one step of the history. */
function writeAddress(isChange: boolean): void {
  const [step, before, work]: [Step | null, URLSearchParams, Pairs] = [history.state, route.peek(), workNow()];
  const changed = toFragment([...before].filter(isWork)) !== toFragment(work);
  if (changed) route.value = new URLSearchParams([...[...before].filter((pair) => !isWork(pair)), ...work]);
  const continues = step?.isChange && before.get("example") === route.peek().get("example");
  clearTimeout(debounce);
  if (!isChange || step?.subject !== subject()) {
    history.replaceState({ ...step, subject: subject() }, "", changed ? href({}) : location.href);
  } else if (continues) debounce = setTimeout(() => history.replaceState(history.state, "", href({})), DEBOUNCE_MS);
  else if (changed) history.pushState({ ...step, isChange: true }, "", href({}));
}

/** `isReturn` is true for Back and Forward. */
async function openLink(isReturn = false): Promise<void> {
  const link = route.peek();
  const before = training.value;
  linkBeingOpened.value = link;
  try {
    const pairs = [...link];
    const refused = TABS.some((tab) => tab === (link.get("tab") ?? tab)) ? [] : [missing("tab", link.get("tab"))];
    if (refused.length) go({ tab: null }, true);
    const named = site.examples.find(({ id }) => id === link.get("example"));
    if (link.has("example") && !named) refused.push(missing("example", link.get("example")));
    const wanted = named ?? (hasOwnWork.value ? undefined : site.examples[0]);
    const differs = toFragment(pairs.filter(isWork)) !== toFragment(workNow());

    let asked: Link | undefined;
    // A plain address need not wait for Python.
    if (before ? differs : link.has("hide") || pairs.some((pair) => isWork(pair) && pair[0] !== "example")) {
      if (!before) beingRead.value = READING;
      const work = { settings: wanted?.settings ?? {} };
      asked = await ask("save.read_link", { work, pairs, hideable: [...HIDEABLE.keys()] });
      refused.push(...asked.refused);
      if (linkBeingOpened.value !== link) return;
    }
    // Data that the user chose in the meantime wins over the link's.
    if (training.value === before && (beingRead.value ?? READING) === READING) {
      if (asked?.shared) openShared(asked, asked.shared, pairs.filter(isShared));
      else if (wanted && wanted !== example.value) await openExample(wanted);
      if (link.has("text") && asked) change("Open a link", { text: link.get("text") ?? "" }, true);
    }
    if (asked) applySettings(asked, isReturn);
    if (refused.length) {
      const more = refused.length > 3 ? " There is more besides." : "";
      const message = `Part of this link was left out, and the rest is open. ${refused.slice(0, 3).join(" ")}${more}`;
      notice.value = { kind: "info", message, actions: notice.value?.actions };
    }
  } finally {
    if (linkBeingOpened.value === link) {
      if (beingRead.value === READING) beingRead.value = null;
      writeAddress(false);
      linkBeingOpened.value = null;
    }
  }
}

const missing = (what: string, name: string | null) => `There is no ${what} called “${name?.slice(0, 40)}”.`;

function openShared(asked: Link, shared: RowsPart | SharedTables, pairs: Pairs): void {
  if (linkedData && linkedData.source === source() && toFragment(linkedData.pairs) === toFragment(pairs)) return;
  openTyped("rows" in shared ? "Shared rows" : "Shared table", shared, asked.settings, "");
  linkedData = { pairs, source: source() };
}

function applySettings(asked: Link, isReturn: boolean): void {
  // The user's own stop list is never in an address, so Back and Forward must keep it.
  const own = isReturn && ownStopList();
  batch(() => {
    linkedStopList.value = asked.settings.stop_words;
    const settings = own ? { ...asked.settings, stop_words: own } : asked.settings;
    change("Open a link", { preset: asked.preset, settings, method: asked.method }, true);
  });
}
