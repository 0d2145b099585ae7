import { useId } from "preact/hooks";
import type { ClassSize } from "./account";

interface Props {
  title: string;
  hint: string;
  classes: ClassSize[];
  value: string;
  autofocus?: boolean;
  onInput: (value: string) => void;
}

/** A class's name, typed or picked from those that exist. */
export function LabelField({ title, hint, classes, value, autofocus, onInput }: Props) {
  const id = useId();
  return (
    <div class="field data-label-field">
      <label for={id}>{title}</label>
      <span id={`${id}-hint`} class="hint">
        {hint}
      </span>
      <input
        id={id}
        dir="auto"
        list={`${id}-list`}
        aria-describedby={`${id}-hint`}
        autofocus={autofocus}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <datalist id={`${id}-list`}>
        {classes.map(({ label }) => (
          <option key={label} value={label} />
        ))}
      </datalist>
    </div>
  );
}
