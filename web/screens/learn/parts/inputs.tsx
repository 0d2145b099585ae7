import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Input<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function TextField({ label, value, onChange, narrow }: Input<string> & { narrow?: boolean }) {
  return (
    <label class={narrow ? "field narrow-field" : "field wide-field"}>
      {label}
      <input
        dir="auto"
        spellcheck={false}
        autocapitalize="off"
        inputMode={narrow ? "numeric" : undefined}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Select({ label, value, onChange, choices }: Input<string> & { choices: readonly string[] }) {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Range {
  min?: number;
  max: number;
  step?: number;
  /** The value as it is written beside the label. */
  shown?: string;
}

/** A click or the arrow keys move it, as well as dragging. */
export function Slider({ label, value, onChange, min = 0, max, step = 1, shown }: Input<number> & Range) {
  const id = useId();
  return (
    <div class="field wide-field">
      <span>
        <label for={id}>{label}</label> <span class="slider-value">{shown ?? value}</span>
      </span>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={step}
        value={value}
        aria-valuetext={shown}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

interface Shortcuts<T> {
  lead?: ComponentChildren;
  choices: readonly (readonly [value: T, title: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** Values worth a look, one tap away. */
export function Chips<T>({ lead, choices, value, onChange }: Shortcuts<T>) {
  return (
    <div class="row">
      {lead && <span class="hint">{lead}</span>}
      {choices.map(([choice, title]) => (
        <button
          key={title}
          type="button"
          class="chip"
          aria-pressed={JSON.stringify(choice) === JSON.stringify(value)}
          onClick={() => onChange(choice)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
