/** What `data.account` and `data.rows` are asked, and what they reply. */
import { type Data, opened, type Slot, training, type Work } from "../../state/work";

/** The params that name a slot's data. How rows to classify are read also depends on the model. */
export function slotParams(slot: Slot, data: Data): { work: Work; slot: Slot } {
  const model = slot === "batch" && { training: training.value, model: opened.value };
  return { work: { ...model, [slot]: data }, slot };
}

export interface Account {
  documents: number;
  unlabelled: number;
  classes: ClassSize[];
  files: FileAccount[];
  flags: { kind: string; message: string }[];
}

export interface ClassSize {
  label: string;
  documents: number;
  share: number;
}

export interface FileAccount {
  name: string;
  format: string;
  encoding: string | null;
  accented_line: string | null;
  separator: string | null;
  quote: string | null;
  sheet: string | null;
  sheets: string[];
  documents: "files" | "lines" | null;
  unit: string;
  /** Null when the format leaves no doubt. */
  header: boolean | null;
  header_line: number | null;
  columns: string[];
  label_column: number | null;
  text_columns: number[];
  rows: number;
  skipped: { reason: string; count: number; places: string[] }[];
  merged: { spelling: string; label: string }[];
  notes: string[];
  first_rows: { column: number; cells: string[] }[];
}

export interface Row {
  id: number;
  place: string | null;
  file: string | null;
  label: string | null;
  excerpt: string;
}

export interface RowPage {
  total: number;
  start: number;
  size: number;
  rows: Row[];
}

/** Which rows to list: those of a class, those without one, or those that a flag is about. */
export type Only = { label: string | null } | { flag: string } | null;
