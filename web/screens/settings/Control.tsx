import type { Field } from "../../state/settings";
import type { Json } from "../../state/work";

interface Props {
  field: Field;
  value: Json;
  shared: { id: string; disabled: boolean };
  /** While it is being typed. */
  onEnter: (value: Json) => void;
  onCommit: (value: Json) => void;
}

type Typing = { currentTarget: { value: string } };

const SMOOTHINGS = [0, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100];

export function Control(props: Props) {
  const { field, value, shared, onEnter, onCommit } = props;
  const typing = {
    ...shared,
    autocomplete: "off",
    spellcheck: false,
    onInput: (event: Typing) => onEnter(event.currentTarget.value),
    onChange: (event: Typing) => onCommit(event.currentTarget.value),
  };
  switch (field.control.type) {
    case "switch":
      return (
        <input
          {...shared}
          type="checkbox"
          checked={value === true}
          onChange={(event) => onCommit(event.currentTarget.checked)}
        />
      );
    case "choice":
      return (
        <select {...shared} value={String(value)} onChange={typing.onChange}>
          {field.control.choices?.map(([choice, title]) => (
            <option key={choice} value={choice}>
              {title}
            </option>
          ))}
        </select>
      );
    case "words": {
      const words = Array.isArray(value) ? value.join(" ") : String(value);
      const suggest = () => onCommit(`${words} ${field.control.suggestion?.join(" ")}`);
      return (
        <>
          <textarea {...typing} dir="auto" rows={words.length > 60 ? 6 : 2} placeholder="None" value={words} />
          <div class="row">
            <button type="button" class="link" disabled={shared.disabled} onClick={suggest}>
              Add common English words
            </button>
            <button type="button" class="link" disabled={shared.disabled} onClick={() => onCommit("")}>
              Clear
            </button>
          </div>
        </>
      );
    }
    default: {
      const inputMode = field.control.type === "whole" ? "numeric" : undefined;
      const placeholder = field.default ? undefined : "Off";
      const box = <input {...typing} inputMode={inputMode} placeholder={placeholder} value={String(value || "")} />;
      return field.name === "smoothing" ? (
        <div class="setting-slider">
          <Slider {...props} />
          {box}
        </div>
      ) : (
        box
      );
    }
  }
}

/** Smoothing matters by its order of magnitude, so the stops are spaced that way. */
function Slider({ value, shared, onCommit }: Props) {
  const [above, below = 1] = String(value).split("/").map(Number);
  const reached = SMOOTHINGS.findLastIndex((stop) => stop <= above / below);
  return (
    <input
      type="range"
      aria-label="Smoothing slider"
      aria-valuetext={String(value)}
      disabled={shared.disabled}
      max={SMOOTHINGS.length - 1}
      value={Math.max(reached, 0)}
      onInput={(event) => onCommit(String(SMOOTHINGS[event.currentTarget.valueAsNumber]))}
    />
  );
}
