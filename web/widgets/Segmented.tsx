import { useId } from "preact/hooks";

interface Props<T> {
  legend: string;
  choices: readonly (readonly [value: T, title: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** One of a few choices, all in view. */
export function Segmented<T>({ legend, choices, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="segmented">
      <legend>{legend}</legend>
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
