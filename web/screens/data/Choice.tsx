import { useId } from "preact/hooks";
import { useQuery } from "../../state/query";

type Choices<T> = readonly (readonly [value: T, title: string])[];

interface Props<T> {
  title: string;
  choices: Choices<T>;
  value: T;
  onChange: (value: T) => void;
}

export const SEPARATORS: Choices<string> = [
  ["\t", "Tab"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["|", "Pipe"],
  [":", "Colon"],
  [" ", "First space"],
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

export const useEncodings = (): Choices<string> => useQuery<Choices<string>>("data.encodings", {}).value ?? [];

export const titleOf = <T,>(choices: Choices<T>, value: T): string =>
  choices.find(([each]) => each === value)?.[1] ?? String(value);

/** A labelled list to pick from, whose values need not be strings. It always offers the current value. */
export function Choice<T>({ title, choices, value, onChange }: Props<T>) {
  const id = useId();
  const all: Choices<T> = choices.some(([each]) => each === value) ? choices : [[value, String(value)], ...choices];
  return (
    <div class="field">
      <label for={id}>{title}</label>
      <select
        id={id}
        value={all.findIndex(([each]) => each === value)}
        onChange={(event) => onChange(all[event.currentTarget.selectedIndex][0])}
      >
        {all.map(([, name], at) => (
          <option key={at} value={at}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
