/** Keeps the address and the work in step, both ways, so that a link, Back and Forward all restore it. */
import { batch, effect, signal, untracked } from "@preact/signals";
import { site } from "../engine/assets";
import { ask } from "../engine/bridge";
import { isShared, isWork, linkedStopList, ownStopList, type Pairs, workPairs, written } from "./address";
import { arriving, example, hasOwnWork, openExample } from "./intake";
import { notice, report } from "./notice";
import { HIDEABLE, preset } from "./presentation";
import { go, href, route, TABS } from "./route";
import { openTyped, type Typed } from "./typed";
import { method, opened, type Settings, settings, subjectOf, text, training } from "./work";

/** The reply of `link.read`. */
interface Asked {
  preset: string | null;
  settings: Settings;
  method: Settings;
  shared: Typed | null;
  refused: string[];
}

/** What is kept with each step of the history: whose data was open, and whether the step changed the work. */
interface Step {
  subject: string;
  isChange?: boolean;
}

const READING = "the link";
/** Browsers refuse more than about ten changes of address a second, which a slider would exceed. */
const SETTLE_MS = 200;
let settling: number | undefined;
/** The address that is being followed. Until that is done, the work is not written back to it. */
const following = signal<URLSearchParams | null>(null);
/** Data that came in a link stays in the address for as long as it is unchanged. */
let arrived: { pairs: Pairs; source: object } | undefined;

const source = () => opened.value ?? training.value;
const subject = () => (hasOwnWork.value ? subjectOf({ training: training.value, model: opened.value }) : "");
const workNow = (): Pairs => [...workPairs(), ...(arrived && arrived.source === source() ? arrived.pairs : [])];

/** Open what the address asks for, or else the first example. */
export function start(): void {
  if (!source()) text.value = site.examples[0].samples[0];
  follow().catch(report);
  addEventListener("hashchange", () => {
    const step: Step | null = history.state;
    // Back and Forward never put the user's own data away, and can't bring back data that has gone.
    if (step && step.subject !== subject()) record(false);
    else follow(step !== null).catch(report);
  });
  effect(() => {
    workNow();
    subject();
    if (!following.value) untracked(() => record(true));
  });
}

/** Write the work into the address. A run of changes, such as a slider's, makes one step of the history. */
function record(isChange: boolean): void {
  const [step, before, work]: [Step | null, URLSearchParams, Pairs] = [history.state, route.peek(), workNow()];
  const changed = written([...before].filter(isWork)) !== written(work);
  if (changed) route.value = new URLSearchParams([...[...before].filter((pair) => !isWork(pair)), ...work]);
  const continues = step?.isChange && before.get("example") === route.peek().get("example");
  clearTimeout(settling);
  if (!isChange || step?.subject !== subject()) {
    history.replaceState({ ...step, subject: subject() }, "", changed ? href({}) : location.href);
  } else if (continues) settling = setTimeout(() => history.replaceState(history.state, "", href({})), SETTLE_MS);
  else if (changed) history.pushState({ ...step, isChange: true }, "", href({}));
}

/** `isReturn` is true for Back and Forward. */
async function follow(isReturn = false): Promise<void> {
  const link = route.peek();
  const before = training.value;
  following.value = link;
  try {
    const pairs = [...link];
    const refused = TABS.some((tab) => tab === (link.get("tab") ?? tab)) ? [] : [missing("tab", link.get("tab"))];
    if (refused.length) go({ tab: null }, true);
    const named = site.examples.find(({ id }) => id === link.get("example"));
    if (link.has("example") && !named) refused.push(missing("example", link.get("example")));
    const wanted = named ?? (hasOwnWork.value ? undefined : site.examples[0]);
    const differs = written(pairs.filter(isWork)) !== written(workNow());

    let asked: Asked | undefined;
    // A plain address need not wait for Python.
    if (before ? differs : link.has("hide") || pairs.some((pair) => isWork(pair) && pair[0] !== "example")) {
      if (!before) arriving.value = READING;
      const work = { settings: wanted?.settings ?? {} };
      asked = await ask<Asked>("save.read_link", { work, pairs, hideable: [...HIDEABLE.keys()] });
      refused.push(...asked.refused);
      if (following.value !== link) return;
    }
    // Data that the user chose in the meantime wins over the link's.
    if (training.value === before && (arriving.value ?? READING) === READING) {
      if (asked?.shared) openShared(asked, asked.shared, pairs.filter(isShared));
      else if (wanted && wanted !== example.value) await openExample(wanted);
      if (link.has("text") && asked) text.value = link.get("text") ?? "";
    }
    if (asked) adopt(asked, isReturn);
    if (refused.length) {
      const more = refused.length > 3 ? " There is more besides." : "";
      const message = `Part of this link was left out, and the rest is open. ${refused.slice(0, 3).join(" ")}${more}`;
      notice.value = { kind: "info", message, actions: notice.value?.actions };
    }
  } finally {
    if (following.value === link) {
      if (arriving.value === READING) arriving.value = null;
      record(false);
      following.value = null;
    }
  }
}

const missing = (what: string, name: string | null) => `There is no ${what} called “${name?.slice(0, 40)}”.`;

function openShared(asked: Asked, shared: Typed, pairs: Pairs): void {
  if (arrived && arrived.source === source() && written(arrived.pairs) === written(pairs)) return;
  openTyped("rows" in shared ? "Shared rows" : "Shared table", shared, asked.settings, "");
  arrived = { pairs, source: source() as object };
}

function adopt(asked: Asked, isReturn: boolean): void {
  // No step of the history states the user's own stop list, so none takes it away.
  const own = isReturn && ownStopList();
  batch(() => {
    preset.value = asked.preset;
    linkedStopList.value = asked.settings.stop_words;
    settings.value = own ? { ...asked.settings, stop_words: own } : asked.settings;
    method.value = asked.method;
  });
}
