/** The model's quality figures, which Try and Quality both show. */
import { decimal, percent } from "../state/format";
import { useQuery } from "../state/query";
import { search } from "../state/search";
import { hasModel, opened, settings, test, work } from "../state/work";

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

export const useSummary = () => useQuery("quality.summary", measurable() ? { work: work.value } : null);

export const score = (value: number | null): string => decimal(value, 3);

export const span = ([low, high]: Interval, format: (value: number) => string = score): string =>
  `${format(low)} to ${format(high)}`;

/** A calibrated confidence is never certain, so it must not round to 100%. */
export const chance = (share: number): string => (share > 0.999 ? "over 99.9%" : percent(share, share > 0.99 ? 1 : 0));

const SEARCHED =
  "The search chose these settings on most of these same rows, so the figures here can be a little high. " +
  "Its own score comes from rows that had no say.";

/** What a reader should know before trusting the figures. */
export function Notes({ summary }: { summary: Summary }) {
  const found = search.value?.result;
  const searched =
    summary.method && found?.changed && JSON.stringify(found.settings) === JSON.stringify(settings.value);
  const notes = searched ? [...summary.notes, SEARCHED] : summary.notes;
  if (notes.length === 0) return null;
  return (
    <div class="note warning stack tight">
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}
