import { useState } from "preact/hooks";
import type { ClassSize, DataAccount, RowFilter, Slot } from "../../engine/views";
import { percent, plural, whole } from "../../state/format";
import { LinkButton } from "../../widgets/buttons";
import { Bar, ClassName } from "../../widgets/colours";
import { useFolded } from "../../widgets/Fold";
import { Head } from "../../widgets/tables";
import { ClassEditor } from "./editors";

interface Props {
  slot: Slot;
  account: DataAccount;
  onShow: (only: RowFilter) => void;
}

export function Classes({ slot, account, onShow }: Props) {
  const { classes } = account;
  const [shown, more] = useFolded(classes, 6, "classes");
  const [editing, setEditing] = useState<ClassSize | null>(null);
  if (!classes.length) return null;
  return (
    <div class="stack tight">
      <table class="data-classes">
        <caption class="unseen">Class sizes</caption>
        <Head titles={["Class", "", ["Rows", "number"], ["Share", "number data-share"], ""]} />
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
      {editing && <ClassEditor slot={slot} size={editing} account={account} onClose={() => setEditing(null)} />}
    </div>
  );
}
