import { useEffect, useId, useRef, useState } from "preact/hooks";
import { changeSettings, type Field } from "../../state/settings";
import { type Json, settings } from "../../state/work";
import { Control } from "./Control";

/** One setting. What is entered shows at once; if Python refuses it, the reason stands under the control. */
export function Setting({ field, locked }: { field: Field; locked: boolean }) {
  const id = useId();
  const [draft, setDraft] = useState<Json>();
  const [error, setError] = useState<string>();
  const latest = useRef<Json>(undefined);
  const saved = locked ? field.value : (settings.value[field.name] ?? field.default);
  const changed = JSON.stringify(saved) !== JSON.stringify(field.default);

  const enter = (value: Json | undefined) => {
    latest.current = value;
    setDraft(value);
    setError(undefined);
  };
  const commit = (value: Json) => {
    enter(value);
    changeSettings({ [field.name]: value }).then(
      () => latest.current === value && enter(undefined),
      (refusal: Error) => {
        if (latest.current !== value) return;
        if (field.control.type === "choice" || field.control.type === "switch") enter(undefined);
        setError(refusal.message);
      },
    );
  };
  useEffect(() => {
    if (error) enter(undefined);
  }, [settings.value]);

  const shared = {
    id,
    disabled: locked || field.unused !== null,
    "aria-describedby": `${id}-help`,
    "aria-invalid": error !== undefined,
  };
  const control = <Control field={field} value={draft ?? saved} shared={shared} onEnter={enter} onCommit={commit} />;
  const isSwitch = field.control.type === "switch";
  return (
    <div class="setting" data-changed={changed}>
      <div class="check">
        {isSwitch && control}
        <label for={id}>{field.title}</label>
        {changed && <span class="setting-mark">changed</span>}
      </div>
      {!isSwitch && control}
      <div id={`${id}-help`}>
        {error ? (
          <p class="note error" role="alert">
            {error}
          </p>
        ) : (
          <p class="hint">{field.unused ?? field.help}</p>
        )}
      </div>
    </div>
  );
}
