/** One row, and the labels that a person can give it. */

import { useState } from "preact/hooks";
import type { Card } from "../../engine/views";
import { sameSpelling } from "../../state/edits";
import { percent } from "../../state/format";
import { namedClasses } from "../../state/labelling";
import { Button } from "../../widgets/buttons";
import { ClassName } from "../../widgets/colours";
import { Fold } from "../../widgets/Fold";
import { once } from "../../widgets/once";
import { MarkedText } from "../../widgets/Verdict";

const NUMBER_KEYS = 9;

/** Rounding must not turn a confidence into certainty. */
export const formatConfidence = (confidence: number): string => (confidence > 0.999 ? ">99.9%" : percent(confidence));

/** The likeliest classes first, and then those that are only named so far. */
export function choicesOf({ choices, verdict }: Card): string[] {
  const named = namedClasses.value;
  // With no model to rank them, the classes keep the keys that they were named for.
  const all = verdict ? [...choices, ...named] : [...named, ...choices];
  return [...new Set(all.map((name) => knownSpelling(name, choices)))];
}

const knownSpelling = (name: string, known: string[]) =>
  known.includes(name) ? name : (known.find((each) => sameSpelling(each, name)) ?? name);

export function RowText({ card }: { card: Card }) {
  const { verdict, text, place, context } = card;
  const plain = (
    <p class="label-plain" dir="auto">
      {text}
    </p>
  );
  return (
    <div class="stack tight">
      <p class="row hint">
        <strong>{place === null ? "An added row" : `Row ${place}`}</strong>
        {context.map(([name, value], at) => (
          <span key={at}>
            <bdi>{name}</bdi>: <bdi>{value}</bdi>
          </span>
        ))}
      </p>
      {verdict?.label ? <MarkedText verdict={verdict} /> : plain}
      {verdict?.cut && <Fold title="The whole text">{plain}</Fold>}
    </div>
  );
}

interface Props {
  card: Card;
  /** Whether to show each label's key. */
  keys?: boolean;
  onChoose: (label: string) => void;
}

export function Choices({ card, keys, onChoose }: Props) {
  const [draft, setDraft] = useState("");
  const typed = draft.trim();
  const all = choicesOf(card);
  const exact = all.find((label) => label === knownSpelling(typed, all));
  const matches = all.filter((label) => label !== exact && label.toLowerCase().includes(typed.toLowerCase()));
  const shown = (exact ? [exact, ...matches] : matches).slice(0, NUMBER_KEYS);
  function choose(label: string) {
    setDraft("");
    onChoose(label);
  }
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (typed) choose(shown[0] ?? typed);
  }
  const remark = (label: string) => {
    if (label === card.label) return "its label now";
    if (label !== card.verdict?.label || card.verdict.status !== "ok") return null;
    return card.confidence === null ? "suggested" : `suggested, ${formatConfidence(card.confidence)} sure`;
  };
  const keyOf = (at: number) => (typed ? (at === 0 ? "Enter" : undefined) : keys ? `${at + 1}` : undefined);
  return (
    <div class="stack">
      <div class="label-choices">
        {shown.map((label, at) => (
          <Button key={at} class="label-choice" aria-keyshortcuts={keyOf(at)} onClick={once(() => choose(label))}>
            {keyOf(at) && <kbd>{keyOf(at)}</kbd>}
            <ClassName label={label} />
            <span class="hint">{remark(label)}</span>
          </Button>
        ))}
      </div>
      <form class="row" onSubmit={onSubmit} onKeyDown={({ key }) => key === "Escape" && setDraft("")}>
        <label class="row">
          Find or add a label
          <input
            name="label"
            dir="auto"
            autocomplete="off"
            aria-keyshortcuts={keys ? "L" : undefined}
            value={draft}
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
        </label>
        {typed && !exact && (
          <Button onClick={() => choose(typed)}>
            {shown.length === 0 && <kbd>Enter</kbd>} New class <bdi>“{typed}”</bdi>
          </Button>
        )}
      </form>
    </div>
  );
}
