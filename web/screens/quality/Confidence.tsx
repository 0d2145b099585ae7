import { preset } from "../../state/presentation";
import { useQuery } from "../../state/query";
import type { Work } from "../../state/work";
import { chance } from "./summary";

interface Reply {
  answered: boolean;
  confidence: number | null;
  rowsNeeded: number;
}

/** The line under a posterior that says how far to trust it. */
export function Confidence({ work, text }: { work: Work; text: string }) {
  const typedIn = work.model && "tables" in work.model;
  const params = preset.value || typedIn ? null : { work, text };
  const { value, updating } = useQuery<Reply>("quality.confidence", params);
  if (!params || (value ? !value.answered : !updating)) return null;
  if (!value) return <p class="hint">Calibrating the confidence…</p>;
  if (value.confidence === null) {
    return (
      <p class="hint">
        The confidence can’t be calibrated:{" "}
        {work.model
          ? "this model was saved without a calibration."
          : `too few rows. It takes predictions for ${value.rowsNeeded} different texts.`}{" "}
        The posterior is often too sure.
      </p>
    );
  }
  return (
    <p class="answer" aria-busy={updating}>
      Calibrated confidence: <strong>{chance(value.confidence)}</strong>.{" "}
      <span class="hint">That is how often predictions like this one were right on held-out rows.</span>
    </p>
  );
}
