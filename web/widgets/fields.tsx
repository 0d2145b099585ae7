/** Form controls with their labels. */
import type { ComponentChildren, TextareaHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

export type Choices<T> = readonly (readonly [value: T, title: string, disabled?: boolean])[];

export interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** Choices that are their own titles. */
export const asChoices = (names: readonly string[]): Choices<string> => names.map((name) => [name, name]);

/** Choices from each value's title. */
export const choicesFrom = <T extends string>(titles: Record<T, string>) => Object.entries(titles) as [T, string][];

/** One of a few choices, all in view. */
export function Segmented<T>({ label, choices, value, onChange }: FieldProps<T> & { choices: Choices<T> }) {
  const name = useId();
  return (
    <fieldset class="segmented">
      <legend>{label}</legend>
      <div>
        {choices.map(([choice, title]) => (
          <label key={title}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            {title}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

const optionValue = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** A list to pick from, whose values need not be strings. It always offers the current value. */
export function Select<T>(props: FieldProps<T> & { choices: Choices<T>; class?: string }) {
  const { label, choices, value, onChange } = props;
  const id = useId();
  const isOffered = choices.some(([choice]) => optionValue(choice) === optionValue(value));
  const all: Choices<T> = isOffered ? choices : [[value, String(value)], ...choices];
  return (
    <div class={props.class ?? "field"}>
      <label for={id}>{label}</label>
      <select
        id={id}
        value={optionValue(value)}
        onChange={(event) => onChange(all[event.currentTarget.selectedIndex][0])}
      >
        {all.map(([choice, title, disabled], at) => (
          <option key={at} value={optionValue(choice)} disabled={disabled}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}

interface CheckboxProps extends Omit<FieldProps<boolean>, "label"> {
  label: ComponentChildren;
  disabled?: boolean;
}

export function Checkbox({ label, value, disabled, onChange }: CheckboxProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} disabled={disabled} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

/** A checkbox for each choice. The value lists those that are ticked. */
export function Checkboxes(props: FieldProps<string[]> & { choices: Choices<string>; class: string }) {
  const { label, choices, value, onChange } = props;
  return (
    <fieldset class={props.class}>
      <legend>{label}</legend>
      {choices.map(([name, title]) => (
        <Checkbox
          key={name}
          label={title}
          value={value.includes(name)}
          onChange={() => onChange(toggled(value, name))}
        />
      ))}
    </fieldset>
  );
}

export function SearchField({ label, value, onChange, class: extra = "" }: FieldProps<string> & { class?: string }) {
  return (
    <label class={`field ${extra}`}>
      {label}
      <input type="search" dir="auto" value={value} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

type TextAreaProps = FieldProps<string> & { hint?: string } & Omit<TextareaHTMLAttributes, "value" | "onChange">;

export function TextArea({ label, hint, onChange, ...attributes }: TextAreaProps) {
  return (
    <label class="field">
      {label}
      {hint && <span class="hint">{hint}</span>}
      <textarea dir="auto" {...attributes} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

/** A list with an item taken out if it is there, and put in if it is not. */
export const toggled = <T,>(items: readonly T[], item: T): T[] =>
  items.includes(item) ? items.filter((each) => each !== item) : [...items, item];
