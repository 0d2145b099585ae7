import { useState } from "preact/hooks";
import { addEdit, type Edit, type Slot } from "../../state/work";
import { Bar } from "../../widgets/Bar";
import { ClassName } from "../../widgets/ClassName";
import { Dialog } from "../../widgets/Dialog";
import { useFolded } from "../../widgets/Fold";
import { percent, plural, whole } from "../../widgets/format";
import type { ClassSize, Only } from "./account";
import { LabelField } from "./LabelField";

interface Props {
  slot: Slot;
  classes: ClassSize[];
  onShow: (only: Only) => void;
}

export function Classes({ slot, classes, onShow }: Props) {
  const [shown, more] = useFolded(classes, 6, "classes");
  const [editing, setEditing] = useState<ClassSize | null>(null);
  if (!classes.length) return null;
  return (
    <div class="stack tight">
      <table class="data-classes">
        <caption class="unseen">Class sizes</caption>
        <thead>
          <tr>
            <th scope="col">Class</th>
            <td />
            <th scope="col" class="number">
              Rows
            </th>
            <th scope="col" class="number data-share">
              Share
            </th>
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map((size) => (
            <tr key={size.label}>
              <th scope="row">
                <ClassName label={size.label} />
              </th>
              <td>
                <Bar share={size.share / classes[0].share} label={size.label} />
              </td>
              <td class="number">
                <button
                  type="button"
                  class="link"
                  aria-label={`${plural(size.documents, "row")} of ${size.label}: show`}
                  onClick={() => onShow({ label: size.label })}
                >
                  {whole(size.documents)}
                </button>
              </td>
              <td class="number data-share">{percent(size.share)}</td>
              <td class="number">
                <button type="button" class="link" aria-label={`Change ${size.label}`} onClick={() => setEditing(size)}>
                  Change
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {editing && <ClassEditor slot={slot} size={editing} classes={classes} onClose={() => setEditing(null)} />}
    </div>
  );
}

interface EditorProps extends Omit<Props, "onShow"> {
  size: ClassSize;
  onClose: () => void;
}

function ClassEditor({ slot, size: { label, documents }, classes, onClose }: EditorProps) {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const others = classes.filter((other) => other.label !== label);
  function apply(edit: Edit) {
    addEdit({ ...edit, label }, slot);
    onClose();
  }
  function rename(event: Event) {
    event.preventDefault();
    apply({ kind: "rename", to: name });
  }
  return (
    <Dialog title="Change a class" onClose={onClose}>
      <p>
        <ClassName label={label} /> has {plural(documents, "row")}.
      </p>
      <form class="data-guesses" onSubmit={rename}>
        <LabelField
          title="New name"
          hint="Give it another class’s name to merge the two."
          classes={others}
          value={typed}
          onInput={setTyped}
          autofocus
        />
        <button type="submit" class="primary" disabled={!name || name === label}>
          {others.some((other) => other.label === name) ? "Merge" : "Rename"}
        </button>
      </form>
      <button type="button" class="choice" onClick={() => apply({ kind: "unlabel" })}>
        Treat as not labelled <span class="hint">For a placeholder such as TBD. Its rows stay, to be labelled.</span>
      </button>
      <button type="button" class="choice" onClick={() => apply({ kind: "leave-out" })}>
        Leave it out <span class="hint">Its rows are not used at all.</span>
      </button>
    </Dialog>
  );
}
