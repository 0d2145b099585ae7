import { type Example, site } from "../../engine/assets";
import { example, openExample } from "../../state/intake";
import { opened } from "../../state/work";

export function Examples() {
  return (
    <div class="row">
      {site.examples.map((each) => (
        <button
          key={each.id}
          type="button"
          class="chip"
          aria-pressed={each === example.value && !opened.value}
          onClick={() => openExample(each)}
        >
          {each.title}
        </button>
      ))}
    </div>
  );
}

export function Credit({ of }: { of: Example }) {
  if (!of.credit) return null;
  return (
    <p class="hint">
      Data:{" "}
      {of.source ? (
        <a href={of.source} target="_blank" rel="noreferrer">
          {of.credit}
        </a>
      ) : (
        of.credit
      )}
      . {of.licence && `${of.licence}.`}
    </p>
  );
}
