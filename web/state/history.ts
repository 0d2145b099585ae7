/**
 * The user's work is one value, which is replaced and never changed. `change` replaces it and keeps the value before,
 * so Undo and Redo only move along a list. Notices, refusals and the place on the screen are not part of it.
 */
import { computed, signal } from "@preact/signals";
import type { Work } from "../engine/views";

interface Step {
  work: Work;
  /** What the user did to get here, as a command: "Remove a row". */
  name: string;
  /** Set while further changes of the same kind, such as keystrokes, join this step. */
  isOpen?: boolean;
}

const MOST_STEPS = 1000;

const BLANK: Work = {
  training: null,
  test: null,
  batch: null,
  putAway: [],
  model: null,
  settings: {},
  preset: null,
  method: {},
  text: "",
  experiments: [],
  labelling: { target: 0.95, classes: [] },
};

const timeline = signal<{ steps: Step[]; at: number }>({ steps: [{ work: BLANK, name: "" }], at: 0 });

export const currentWork = computed(() => timeline.value.steps[timeline.value.at].work);
/** Every value that Undo and Redo can reach. */
export const reachableWork = computed(() => timeline.value.steps.map((step) => step.work));

/** The names of the changes that Undo and Redo would act on. */
export const nextUndo = computed(() => (timeline.value.at > 0 ? timeline.value.steps[timeline.value.at].name : null));
export const nextRedo = computed(() => timeline.value.steps.at(timeline.value.at + 1)?.name ?? null);

const keysOf = (parts: Partial<Work>) => Object.keys(parts) as (keyof Work)[];

/** One action of the user's. With `joins`, a run of changes with this name makes one step. */
export function change(name: string, parts: Partial<Work>, joins = false): void {
  const { steps, at } = timeline.peek();
  const { work, name: lastName, isOpen } = steps[at];
  const differs = (key: keyof Work) =>
    parts[key] !== work[key] && JSON.stringify(parts[key]) !== JSON.stringify(work[key]);
  if (!keysOf(parts).some(differs)) return;
  const earlier = steps.slice(0, joins && isOpen && name === lastName ? at : at + 1);
  const next = [...earlier, { work: { ...work, ...parts }, name, isOpen: joins }].slice(-MOST_STEPS - 1);
  timeline.value = { steps: next, at: next.length - 1 };
}

/** Fill in what the visit starts with. That is no change of the user's, and those made while it loaded stay on top. */
export function startWith(parts: Partial<Work>): void {
  const { steps, at } = timeline.peek();
  const filled = (work: Work): Work => {
    const untouched = keysOf(parts).filter((key) => work[key] === steps[0].work[key]);
    return { ...work, ...Object.fromEntries(untouched.map((key) => [key, parts[key]])) };
  };
  timeline.value = { steps: steps.map((step) => ({ ...step, work: filled(step.work) })), at };
}

function move(by: number): void {
  const { steps, at } = timeline.peek();
  if (steps[at + by]) timeline.value = { steps: steps.map(({ work, name }) => ({ work, name })), at: at + by };
}

export const undo = (): void => move(-1);
export const redo = (): void => move(1);
