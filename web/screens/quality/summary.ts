import { useQuery } from "../../state/query";
import { hasModel, opened, test, work } from "../../state/work";
import { decimal, percent } from "../../widgets/format";

export type Interval = [low: number, high: number];

export interface ClassMetrics {
  label: string;
  precision: number | null;
  recall: number | null;
  f: number;
  interval: Interval;
  support: number;
  predicted: number;
  hits: number;
  falseAlarms: number;
  misses: number;
}

export type Metric = "precision" | "recall" | "f";

export interface Method {
  kind: "folds" | "leave-one-out" | "hold-out";
  folds: number;
  share: number;
  seed: number;
}

/** The reply of `quality.summary`. */
export interface Summary {
  /** Null for test data. */
  method: Method | null;
  testedOn: string;
  standing: "too-few" | "better" | "level" | "worse";
  notes: string[];
  rows: number;
  correct: number;
  mistakes: number;
  accuracy: number;
  accuracyInterval: Interval;
  majority: string;
  baseline: number;
  baselineCorrect: number;
  macro: Record<Metric, number> & { interval: Interval; sums: Record<Metric, number> };
  classes: ClassMetrics[];
}

/** A model that came without training rows can be measured only on test data. */
export const measurable = (): boolean => hasModel.value && !(opened.value && !test.value);

export const useSummary = () => useQuery<Summary>("quality.summary", measurable() ? { work: work.value } : null);

export const score = (value: number | null): string => decimal(value, 3);

export const span = ([low, high]: Interval, format: (value: number) => string = score): string =>
  `${format(low)} to ${format(high)}`;

/** A calibrated confidence is never certain, so it must not round to 100%. */
export const chance = (share: number): string => (share > 0.999 ? "over 99.9%" : percent(share, share > 0.99 ? 1 : 0));
