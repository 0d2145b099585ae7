import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Field } from "../../engine/views";
import { changeSettings, startSliding } from "../../state/settings";
import { isEqual } from "../../state/values";
import { settings } from "../../state/work";
import { Alert } from "../../widgets/Answer";
import { LinkButton } from "../../widgets/buttons";

type Value = Field["value"];

/** One setting. What is entered shows at once; if Python refuses it, the reason stands under the control. */
export function Setting({ field, locked }: { field: Field; locked: boolean }) {
  const id = useId();
  const [draft, setDraft] = useState<Value>();
  const [error, setError] = useState<string>();
  const latest = useRef<Value>(undefined);
  const isAsking = useRef(false);
  const saved = locked ? field.value : (settings.value[field.name] ?? field.default);
  const changed = !isEqual(saved, field.default);

  const enter = (value: Value | undefined) => {
    latest.current = value;
    isAsking.current = false;
    setDraft(value);
    setError(undefined);
  };
  const commit = (value: Value, joins = false) => {
    enter(value);
    isAsking.current = true;
    changeSettings(`Change “${field.title}”`, { ...field.alongside, [field.name]: value }, joins).then(
      () => latest.current === value && enter(undefined),
      (refusal: Error) => {
        if (latest.current !== value) return;
        isAsking.current = false;
        if (field.control.type === "choice" || field.control.type === "switch") enter(undefined);
        setError(refusal.message);
      },
    );
  };
  useEffect(() => {
    if (error) enter(undefined);
  }, [settings.value]);
  // After Undo or Back, the setting takes the place of whatever was left in the box, unless that is being typed.
  useLayoutEffect(() => {
    if (!isAsking.current && document.activeElement?.id !== id) enter(undefined);
  }, [String(saved)]);

  const shared = {
    id,
    disabled: locked || field.unused !== null,
    "aria-describedby": `${id}-help`,
    "aria-invalid": error !== undefined,
  };
  const control = <Control field={field} value={draft ?? saved} shared={shared} onEnter={enter} onCommit={commit} />;
  const isSwitch = field.control.type === "switch";
  return (
    <div class="stack setting" data-changed={changed}>
      <div class="check">
        {isSwitch && control}
        <label for={id}>{field.title}</label>
        {changed && <span class="setting-mark">changed</span>}
      </div>
      {!isSwitch && control}
      <div id={`${id}-help`}>
        {error ? <Alert message={error} /> : <p class="hint">{field.unused ?? field.help}</p>}
      </div>
    </div>
  );
}

interface ControlProps {
  field: Field;
  value: Value;
  shared: { id: string; disabled: boolean };
  /** While it is being typed. */
  onEnter: (value: Value) => void;
  onCommit: (value: Value, joins?: boolean) => void;
}

type Typing = { currentTarget: { value: string } };

const SMOOTHINGS = [0, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30, 100];

function Control(props: ControlProps) {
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
            <LinkButton disabled={shared.disabled} onClick={suggest}>
              Add common English words
            </LinkButton>
            <LinkButton disabled={shared.disabled} onClick={() => onCommit("")}>
              Clear
            </LinkButton>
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
function Slider({ value, shared, onCommit }: ControlProps) {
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
      onInput={(event) => onCommit(String(SMOOTHINGS[event.currentTarget.valueAsNumber]), true)}
      onFocus={startSliding}
      onPointerDown={startSliding}
    />
  );
}
