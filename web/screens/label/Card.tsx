/** One row, and the labels that a person can give it. */
import { useId } from "preact/hooks";
import { labelling } from "../../state/labelling";
import { ClassName } from "../../widgets/ClassName";
import { Fold } from "../../widgets/Fold";
import { percent } from "../../widgets/format";
import { MarkedText, type Verdict } from "../../widgets/Verdict";

/** The reply of `label_card.card`. */
export interface Card {
  id: number;
  place: string | null;
  text: string;
  label: string | null;
  verdict: Verdict | null;
  confidence: number | null;
  choices: string[];
  context: [name: string, value: string][];
}

const NUMBER_KEYS = 9;

/** Rounding must not turn a confidence into certainty. */
export const sureness = (confidence: number): string => (confidence > 0.999 ? ">99.9%" : percent(confidence));

const sameName = (a: string, b: string) => a.localeCompare(b, "en", { sensitivity: "accent" }) === 0;

/** The likeliest classes first, and then those that are only named so far. */
export function choicesOf({ choices, verdict }: Card): string[] {
  const named = labelling.value.classes;
  // With no model to rank them, the classes keep the keys that they were named for.
  const all = verdict ? [...choices, ...named] : [...named, ...choices];
  return [...new Set(all.map((name) => spelt(name, choices)))];
}

const spelt = (name: string, known: string[]) =>
  known.includes(name) ? name : (known.find((each) => sameName(each, name)) ?? name);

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
  const list = useId();
  const choices = choicesOf(card);
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const typed = String(new FormData(form).get("label")).trim();
    form.reset();
    if (typed) onChoose(spelt(typed, choices));
  }
  const remark = (label: string) => {
    if (label === card.label) return "its label now";
    if (label !== card.verdict?.label || card.verdict.status !== "ok") return null;
    return card.confidence === null ? "suggested" : `suggested, ${sureness(card.confidence)} sure`;
  };
  return (
    <div class="stack">
      <div class="label-choices">
        {choices.slice(0, NUMBER_KEYS).map((label, at) => (
          <button
            key={at}
            type="button"
            class="label-choice"
            aria-keyshortcuts={keys ? `${at + 1}` : undefined}
            onClick={() => onChoose(label)}
          >
            {keys && <kbd>{at + 1}</kbd>}
            <ClassName label={label} />
            <span class="hint">{remark(label)}</span>
          </button>
        ))}
      </div>
      <form class="row" onSubmit={onSubmit}>
        <label class="row">
          Another label
          <input name="label" list={list} dir="auto" autocomplete="off" aria-keyshortcuts={keys ? "L" : undefined} />
        </label>
        <datalist id={list}>
          {choices.map((label) => (
            <option key={label} value={label} />
          ))}
        </datalist>
        <button type="submit">Use it</button>
      </form>
    </div>
  );
}
