import { computed } from "@preact/signals";
import { useId } from "preact/hooks";
import { go, route } from "../../../state/route";
import { isEqual } from "../../../state/values";
import { Button } from "../../../widgets/buttons";
import type { Choices, FieldProps } from "../../../widgets/fields";

export function TextField({ label, value, onChange, narrow }: FieldProps<string> & { narrow?: boolean }) {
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

interface Range {
  min?: number;
  max: number;
  step?: number;
  /** The value as it is written beside the label. */
  shown?: string;
}

/** A click or the arrow keys move it, as well as dragging. */
export function Slider({ label, value, onChange, min = 0, max, step = 1, shown }: FieldProps<number> & Range) {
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

/** Values worth a look, one tap away. */
export function Chips<T>({ label, choices, value, onChange }: FieldProps<T> & { choices: Choices<T> }) {
  return (
    <div class="row">
      <span class="hint">{label}</span>
      {choices.map(([choice, title]) => (
        <Button key={title} class="chip" aria-pressed={isEqual(choice, value)} onClick={() => onChange(choice)}>
          {title}
        </Button>
      ))}
    </div>
  );
}

const SEED = /^\d{1,9}$/;
const typed = computed(() => route.value.get("seed") ?? "1");

/** The seed of everything that is random in a lesson or an exercise. It lives in the address, so a link repeats it. */
export const seed = computed(() => (SEED.test(typed.value) ? Number(typed.value) : 1));

/** `stride` is how many seeds one use takes. */
export function Seed({ another, stride = 1 }: { another: string; stride?: number }) {
  return (
    <>
      <TextField narrow label="Seed" value={typed.value} onChange={(seed) => go({ seed }, true)} />
      <Button onClick={() => go({ seed: String((seed.value + stride) % 1e9) })}>{another}</Button>
      {typed.value !== "" && !SEED.test(typed.value) && (
        <p class="note warning" role="status">
          A seed is a whole number of up to nine digits, so 1 is used instead.
        </p>
      )}
    </>
  );
}
