import { Examples } from "./Examples";
import { TestSlot, TrainingSlot } from "./Slots";

export function Data() {
  return (
    <>
      <h1>Data</h1>
      <div class="columns">
        <TrainingSlot />
        <TestSlot />
      </div>
      <Examples />
    </>
  );
}
