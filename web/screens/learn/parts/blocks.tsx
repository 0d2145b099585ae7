/** What a lesson is built from. */
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

type Children = { children: ComponentChildren };

/** The running text. A presentation leaves it to the speaker. */
export const Prose = ({ children }: Children) => <div class="prose lesson-text">{children}</div>;

/** A formula with a line of plain words, which stays in view in a presentation. */
export function Rule({ says, children }: Children & { says: ComponentChildren }) {
  return (
    <div class="lesson-rule">
      {children}
      <p>{says}</p>
    </div>
  );
}

/** A live figure with its controls. */
export function Bench({ title, children }: Children & { title: string }) {
  const id = useId();
  return (
    <section class="card stack bench" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

export const Controls = ({ children }: Children) => <div class="bench-controls">{children}</div>;

export function TryThis({ ideas }: { ideas: ComponentChildren[] }) {
  return (
    <section class="prose lesson-text try-this">
      <h2>Try this</h2>
      <ul>
        {ideas.map((idea, at) => (
          <li key={at}>{idea}</li>
        ))}
      </ul>
    </section>
  );
}

export function SlideNote({ children }: Children) {
  return (
    <p class="note slide-note">
      <strong>If you compare with the slide.</strong> {children}
    </p>
  );
}

/** A table whose first column names the rows. */
export function Grid({ name, head, rows }: { name: string; head: ComponentChildren[]; rows: ComponentChildren[][] }) {
  return (
    <table class="numbers" aria-label={name}>
      <thead>
        <tr>
          {head.map((cell, at) =>
            cell ? (
              <th key={at} scope="col">
                {cell}
              </th>
            ) : (
              <td key={at} />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map(([first, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{first}</th>
            {cells.map((cell, at) => (
              <td key={at}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
