import { signal } from "@preact/signals";
import { rowsToLabel } from "../../state/labelling";
import { fileIds, hasModel } from "../../state/work";
import { ChooseRows } from "./ChooseRows";
import { Download } from "./Download";
import { Review } from "./Review";
import { Target } from "./Target";
import "./label.css";

const STEPS = [
  ["Choose rows", ChooseRows],
  ["Set a target", Target],
  ["Review", Review],
  ["Download", Download],
] as const;

export type Step = (typeof STEPS)[number][0];
export interface StepProps {
  goTo: (step: Step) => void;
}

/** Other rows start again from the first step. */
const reached = signal<{ rows?: string; step: Step }>({ step: "Choose rows" });

export function Label() {
  const rows = hasModel.value && rowsToLabel.value ? (fileIds(rowsToLabel.value)[0] ?? "typed") : undefined;
  const [current, Screen] =
    STEPS.find(([step]) => rows && rows === reached.value.rows && step === reached.value.step) ?? STEPS[0];
  const goTo = (step: Step) => {
    reached.value = { rows, step };
    document.querySelector("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  return (
    <>
      <h1>Label many rows at once</h1>
      <nav aria-label="Steps">
        <ol class="plain label-steps">
          {STEPS.map(([step], at) => (
            <li key={step}>
              <button
                type="button"
                aria-current={step === current ? "step" : undefined}
                disabled={at > 0 && !rows}
                onClick={() => goTo(step)}
              >
                <span aria-hidden="true">{at + 1}</span> {step}
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <Screen key={rows} goTo={goTo} />
    </>
  );
}
