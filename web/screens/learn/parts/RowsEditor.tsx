import { useColour } from "../../../widgets/ClassName";

export type Row = [label: string, text: string];

export function RowsEditor({ rows, onChange }: { rows: Row[]; onChange: (rows: Row[]) => void }) {
  const colour = useColour();
  return (
    <div class="rows-editor">
      {rows.map(([label, text], at) => (
        <div key={at} style={{ "--colour": colour(label.trim()) }}>
          <input
            aria-label={`Class of text ${at + 1}`}
            dir="auto"
            value={label}
            onInput={(event) => onChange(rows.with(at, [event.currentTarget.value, text]))}
          />
          <input
            aria-label={`Text ${at + 1}`}
            dir="auto"
            spellcheck={false}
            value={text}
            onInput={(event) => onChange(rows.with(at, [label, event.currentTarget.value]))}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Remove text ${at + 1}`}
            onClick={() => onChange(rows.toSpliced(at, 1))}
          >
            ×
          </button>
        </div>
      ))}
      <p>
        <button type="button" onClick={() => onChange([...rows, [rows.at(-1)?.[0] ?? "", ""]])}>
          Add a text
        </button>
      </p>
    </div>
  );
}
