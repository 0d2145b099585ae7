import { hasOwnData } from "../../state/intake";
import { href, panel } from "../../state/route";
import { Examples } from "../data/Examples";
import { TestSlot, TrainingSlot } from "../data/Slots";

export function WaysIn() {
  const paste = () => {
    panel.value = "paste";
  };
  return (
    <>
      <section class="stack tight">
        <h2>{hasOwnData.value ? "Your data" : "Use your own data"}</h2>
        <TrainingSlot />
        <TestSlot />
        <p class="hint">
          A label and a text in each row.{" "}
          <button type="button" class="link" onClick={paste}>
            Type or paste rows
          </button>
        </p>
      </section>
      <section class="stack tight">
        <h2>Pick an example</h2>
        <Examples />
      </section>
      <section class="stack tight">
        <h2>Learn how it works</h2>
        <p>
          <a href={href({ tab: "learn" })}>Follow a lecture</a>, one live figure at a time.
        </p>
      </section>
    </>
  );
}
