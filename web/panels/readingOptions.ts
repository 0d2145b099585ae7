/** The choices for how a text file is read, with their titles. */
import { useQuery } from "../state/query";
import { type Choices, choicesFrom } from "../widgets/fields";

export const SEPARATORS: Choices<string> = [
  ["\t", "Tab"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["|", "Pipe"],
  [":", "Colon"],
  [" - ", "Dash"],
  [" ", "Space"],
  ["", "None: a text on each line"],
];

export const QUOTES: Choices<string> = [
  ['"', "Double quotes wrap cells"],
  ["'", "Single quotes wrap cells"],
  ["", "Quotes are part of the text"],
];

export const HEADERS: Choices<boolean> = [
  [true, "A row names the columns"],
  [false, "None: every row is data"],
];

export const DOCUMENTS = choicesFrom({ files: "A whole file", lines: "A line" });

export const useEncodings = (): Choices<string> => useQuery("data.encodings", {}).value ?? [];

export const titleOf = <T>(choices: Choices<T>, value: T): string =>
  choices.find(([each]) => each === value)?.[1] ?? String(value);
