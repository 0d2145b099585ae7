import type { Preview } from "../engine/views";
import { Head } from "../widgets/tables";

/** The first rows of some data, as they would be read. */
export function RowsPreview({ preview: { summary, rows } }: { preview: Preview }) {
  return (
    <table class="rows-preview">
      <caption>{summary}</caption>
      <Head titles={["Label", "Text"]} />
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
