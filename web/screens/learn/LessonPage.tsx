import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { present, presenting } from "../../state/presentation";
import { Checkbox } from "../../widgets/fields";
import { LESSONS } from "./lessons";
import { at, TRACKS, type Track } from "./places";

/** Whether a presentation shows the running text as well as the figures. */
const withText = signal(false);

function showText(isShown: boolean): void {
  withText.value = isShown;
}

export function LessonPage({ track, id }: { track: Track; id: string }) {
  const { lessons } = TRACKS[track];
  const { title, idea, Body } = LESSONS[id];
  const place = lessons.indexOf(id);
  const [previous, next] = [lessons[place - 1], lessons[place + 1]];

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const isBusy =
        event.defaultPrevented || (event.target as Element).closest("input, select, textarea, dialog, .scroll");
      if (!presenting.value || isBusy || event.altKey || event.metaKey || event.ctrlKey) return;
      const lesson = event.key === "ArrowRight" ? next : event.key === "ArrowLeft" ? previous : undefined;
      if (lesson) location.hash = at({ track, lesson });
      if (event.key === "Escape") present(false);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [track, previous, next]);

  return (
    <div class="stack lesson-page">
      <article class={`stack loose lesson ${presenting.value && !withText.value ? "figures-only" : ""}`}>
        <header class="stack tight">
          <p class="row lesson-place">
            <span>
              <a href={at({})}>Learn</a> · {TRACKS[track].name} · {place + 1} of {lessons.length}
            </span>
            {presenting.value && <Checkbox label="Show the text" value={withText.value} onChange={showText} />}
          </p>
          <h1>{title}</h1>
          <p class="lesson-idea">{idea}</p>
        </header>
        <Body track={track} />
        <nav class="lesson-turn" aria-label="Previous and next lesson">
          {previous && (
            <a href={at({ track, lesson: previous })} rel="prev">
              <span class="hint">← Previous</span> {LESSONS[previous].title}
            </a>
          )}
          <a href={at(next ? { track, lesson: next } : {})} rel="next">
            <span class="hint">Next →</span> {next ? LESSONS[next].title : "All lessons and examples"}
          </a>
        </nav>
      </article>
      <nav class="lesson-rail" aria-label="Lessons of this track">
        <p>
          <strong>{TRACKS[track].title}</strong>
        </p>
        <LessonList track={track} current={id} />
      </nav>
    </div>
  );
}

export function LessonList({ track, current }: { track: Track; current?: string }) {
  return (
    <ol class="plain lesson-list">
      {TRACKS[track].lessons.map((lesson) => (
        <li key={lesson}>
          <a href={at({ track, lesson })} aria-current={lesson === current ? "page" : undefined}>
            {LESSONS[lesson].title}
          </a>
        </li>
      ))}
    </ol>
  );
}
