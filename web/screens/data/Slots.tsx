import { displace, hasOwnData, takeFiles } from "../../state/intake";
import { test, training } from "../../state/work";
import { FileSlot } from "../../widgets/FileSlot";

/** Edits are work of the user's, so they are asked first. */
export const takeTraining = (files: File[]) => takeFiles(files, training.value?.edits.length ? undefined : "replace");

export function TrainingSlot() {
  const hint = hasOwnData.value
    ? `${training.value?.name}. Choose another file to replace it.`
    : "Drop a spreadsheet or text file here, or click to choose one.";

  return <FileSlot title="Training data" hint={hint} onFiles={takeTraining} />;
}

export function TestSlot() {
  const hint = test.value?.name ?? "Optional: a separate labelled file to measure on.";
  return (
    <div>
      <FileSlot title="Test data" hint={hint} onFiles={(files) => takeFiles(files, "test")} />
      {test.value && (
        <button type="button" class="link" onClick={() => displace("test", null)}>
          Remove the test file
        </button>
      )}
    </div>
  );
}
