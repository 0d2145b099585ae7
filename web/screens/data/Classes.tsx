import { useState } from "preact/hooks";
import { percent, plural, whole } from "../../state/format";
import type { Slot } from "../../state/work";
import { LinkButton } from "../../widgets/buttons";
import { Bar, ClassName } from "../../widgets/colours";
import { useFolded } from "../../widgets/Fold";
import type { ClassSize, Only } from "./account";
import { ClassEditor } from "./editors";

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
                <LinkButton
                  aria-label={`${plural(size.documents, "row")} of ${size.label}: show`}
                  onClick={() => onShow({ label: size.label })}
                >
                  {whole(size.documents)}
                </LinkButton>
              </td>
              <td class="number data-share">{percent(size.share)}</td>
              <td class="number">
                <LinkButton aria-label={`Change ${size.label}`} onClick={() => setEditing(size)}>
                  Change
                </LinkButton>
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
