/** The reply of `working.show`. Lists that run in parallel with `labels` have an entry for each class shown. */
import type { Quantity, Ratio } from "./math";

export type Logged = Quantity & { log: string };

export interface Cell {
  /** Null in a line that stands for many words. */
  ratio: Ratio | null;
  power: number;
  product: Logged;
}

export interface Line {
  kind: "prior" | "word" | "rest" | "absent" | "rest-absent";
  word: string;
  name: string;
  cells: Cell[];
}

/** `from` and `to` are places across the chart, from 0 to 1. */
export interface Step {
  name: string;
  from: number;
  to: number;
  amount: string;
}

export interface Evidence {
  rivals: [winner: string, runnerUp: string];
  even: number;
  steps: Step[];
  total: Step;
}

export interface Worked {
  rule: string;
  verdict: string;
  label: string | null;
  labels: string[];
  /** Every class, shown or not. */
  classes: string[];
  skipped: string | null;
  zeros: string[];
  lines: Line[];
  joints: Logged[];
  /** The sum of the joints of the classes that are not shown. */
  others: Quantity | null;
  evidence: Logged;
  inverse: Quantity | null;
  posteriors: (Quantity & { share: number })[];
  waterfall: Evidence | null;
  base: string;
  settings: Record<"variant" | "smoothing" | "prior", string>;
  choices: Record<"variant" | "prior", [value: string, title: string][]>;
  unused: string[];
  /** Whether the training documents are at hand. */
  trained: boolean;
  markdown: string;
  latex: string;
}
