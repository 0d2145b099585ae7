/** What each of a file's columns is used for, and the reading options that say so. */

import type { FileAccount, LabelOverview, Options } from "../engine/views";

export type Role = "label" | "text" | "category" | "number" | "unused";
export type Roles = Pick<FileAccount, "label_column" | "text_columns" | "category_columns" | "number_columns">;

export const rolesIn = (overview: LabelOverview): Roles => ({
  label_column: overview.labelColumn,
  text_columns: overview.textColumns,
  category_columns: overview.categoryColumns,
  number_columns: overview.numberColumns,
});

export const hasCells = (roles: Roles): boolean => roles.category_columns.length + roles.number_columns.length > 0;

export function roleOf(roles: Roles, column: number): Role {
  if (column === roles.label_column) return "label";
  return (
    (["text", "category", "number"] as const).find((role) => roles[`${role}_columns`].includes(column)) ?? "unused"
  );
}

/** These roles, with some columns given another. Only one column can be the label. */
export function withRole(roles: Roles, columns: number[], role: Role): Roles {
  const changed = new Set<number | null>(columns);
  function listFor(name: Exclude<Role, "label" | "unused">): number[] {
    const others = roles[`${name}_columns`].filter((column) => !changed.has(column));
    return name === role ? [...others, ...columns].sort((a, b) => a - b) : others;
  }
  return {
    label_column: role === "label" ? columns[0] : changed.has(roles.label_column) ? null : roles.label_column,
    text_columns: listFor("text"),
    category_columns: listFor("category"),
    number_columns: listFor("number"),
  };
}

/** All the roles are sent together, or Python would guess the missing ones again. */
export function optionsFor({ label_column, text_columns, category_columns, number_columns }: Roles): Options {
  return { label_column, labelled: label_column !== null, text_columns, category_columns, number_columns };
}

/** The file as it will be, if these options set all of its roles. */
export function withRolesOf(options: Options, file: FileAccount): FileAccount {
  const { label_column = null, text_columns, category_columns, number_columns } = options;
  if (!text_columns || !category_columns || !number_columns) return file;
  return { ...file, ...({ label_column, text_columns, category_columns, number_columns } as Roles) };
}

export const GUESSED_FEATURES: Options = { text_columns: null, category_columns: null, number_columns: null };

/** For options that give other rows, whose columns have to be guessed again. */
export const NO_COLUMNS: Options = { ...GUESSED_FEATURES, label_column: null, labelled: null };
