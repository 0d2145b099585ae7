/** Keeps the address and the work in step, both ways, so that a link, Back and Forward all restore it. */
import { batch, effect, signal, untracked } from "@preact/signals";
import { site } from "../engine/assets";
import { ask } from "../engine/bridge";
import { isShared, isWork, type Pairs, workPairs, written } from "./address";
import { arriving, example, hasOwnData, openExample, place } from "./intake";
import { notice, report } from "./notice";
import { HIDEABLE, preset } from "./presentation";
import { go, route, TABS } from "./route";
import { method, opened, type Settings, settings, subjectOf, type TypedTables, text, training } from "./work";

/** The reply of `link.read`. */
interface Asked {
  preset: string | null;
  settings: Settings;
  method: Settings;
  shared: { rows: [string | null, string][] } | { tables: TypedTables } | null;
  refused: string[];
}

/** What is kept with each step of the history: whose data was open, and whether the step changed the work. */
interface Step {
  subject: string;
  isChange?: boolean;
}

const READING = "the link";
/** The address that is being followed. Until that is done, the work is not written back to it. */
const following = signal<URLSearchParams | null>(null);
/** Data that came in a link stays in the address for as long as it is unchanged. */
let arrived: { pairs: Pairs; source: object } | undefined;

const source = () => opened.value ?? training.value;
const isOwn = () => hasOwnData.value || opened.value !== null;
const subject = () => (isOwn() ? subjectOf({ training: training.value, model: opened.value }) : "");
const workNow = (): Pairs => [...workPairs(), ...(arrived && arrived.source === source() ? arrived.pairs : [])];
const address = () => new URLSearchParams(location.hash.slice(1));

/** Open what the address asks for, or else the first example. */
export function start(): void {
  text.value = site.examples[0].samples[0];
  follow().catch(report);
  addEventListener("hashchange", () => {
    const step: Step | null = history.state;
    // Back and Forward never put the user's own data away, and can't bring back data that has gone.
    if (step && step.subject !== subject()) record(false);
    else follow().catch(report);
  });
  effect(() => {
    workNow();
    subject();
    if (!following.value) untracked(() => record(true));
  });
}

/** Write the work into the address. A run of changes, such as a slider's, makes one step of the history. */
function record(isChange: boolean): void {
  const [step, pairs, work]: [Step | null, Pairs, Pairs] = [history.state, [...address()], workNow()];
  const changed = written(pairs.filter(isWork)) !== written(work);
  const sameExample = address().get("example") === new URLSearchParams(work).get("example");
  const isNewStep = isChange && changed && step?.subject === subject() && !(step.isChange && sameExample);
  const next: Step = { subject: subject(), isChange: isNewStep || step?.isChange };
  const url = changed ? `#${written([...pairs.filter((pair) => !isWork(pair)), ...work])}` : location.href;
  if (changed || step?.subject !== next.subject) history[isNewStep ? "pushState" : "replaceState"](next, "", url);
  if (changed) route.value = address();
}

async function follow(): Promise<void> {
  const link = address();
  const before = training.value;
  following.value = link;
  try {
    const pairs = [...link];
    const refused = TABS.some((tab) => tab === (link.get("tab") ?? tab)) ? [] : [missing("tab", link.get("tab"))];
    if (refused.length) go({ tab: null }, true);
    const named = site.examples.find(({ id }) => id === link.get("example"));
    if (link.has("example") && !named) refused.push(missing("example", link.get("example")));
    const wanted = named ?? (isOwn() ? undefined : site.examples[0]);
    const differs = written(pairs.filter(isWork)) !== written(workNow());

    let asked: Asked | undefined;
    // A plain address need not wait for Python.
    if (before ? differs : link.has("hide") || pairs.some((pair) => isWork(pair) && pair[0] !== "example")) {
      if (!before) arriving.value = READING;
      const work = { settings: wanted?.settings ?? {} };
      asked = await ask<Asked>("link.read", { work, pairs, hideable: [...HIDEABLE.keys()] });
      refused.push(...asked.refused);
      if (following.value !== link) return;
    }
    // Data that the user chose in the meantime wins over the link's.
    if (training.value === before && (arriving.value ?? READING) === READING) {
      if (asked?.shared) openShared(asked.shared, pairs.filter(isShared));
      else if (wanted && (wanted !== example.value || (differs && opened.value && named))) await openExample(wanted);
      if (link.has("text") && asked) text.value = link.get("text") ?? "";
    }
    if (asked) adopt(asked);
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

function openShared(shared: NonNullable<Asked["shared"]>, pairs: Pairs): void {
  if (arrived?.source === source() && written(arrived.pairs) === written(pairs)) return;
  if ("rows" in shared) place({ name: "Shared rows", typed: true, edits: [], parts: [shared] }, "replace");
  else opened.value = { name: "Shared table", ...shared };
  text.value = "";
  arrived = { pairs, source: source() as object };
}

function adopt(asked: Asked): void {
  batch(() => {
    preset.value = asked.preset;
    settings.value = asked.settings;
    method.value = asked.method;
  });
}
