import type { Preview } from "../engine/views";
import { Head } from "../widgets/tables";

/** The first rows of some data, as they would be read. */
export function RowsPreview({ preview: { summary, rows, roles } }: { preview: Preview }) {
  return (
    <table class="rows-preview">
      <caption>
        {summary}
        {roles.map(([role, columns]) => (
          <div key={role} class="hint">
            {role}: <bdi>{columns}</bdi>
          </div>
        ))}
      </caption>
      <Head titles={["Label", roles.length ? "Values" : "Text"]} />
      <tbody>
        {rows.map(([label, text], at) => (
          <tr key={at}>
            <td>{label === null ? <span class="soft">no label</span> : <bdi>{label}</bdi>}</td>
            <td dir="auto">{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
