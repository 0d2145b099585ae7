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

export const Controls = ({ children }: Children) => <div class="row bench-controls">{children}</div>;

export function TryThis({ ideas }: { ideas: string[] }) {
  return (
    <section class="prose lesson-text try-this">
      <h2>Try this</h2>
      <ul>
        {ideas.map((idea) => (
          <li key={idea}>{idea}</li>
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

/** A numbered step of an `<ol class="derivation">`, with its reason and its formula. */
export function Step({ title, why, children }: Children & { title: string; why: string }) {
  return (
    <li>
      <p>
        <strong>{title}</strong> <span class="hint">{why}</span>
      </p>
      {children}
    </li>
  );
}
