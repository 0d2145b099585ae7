/** Where data comes from: a file in a slot, or an example. */
import { type Example, site } from "../engine/site";
import { beingRead, example, hasOwnData, openExample, setTestFile, takeFiles } from "../state/intake";
import { opened, test, training } from "../state/work";
import { Button, LinkButton } from "../widgets/buttons";
import { FileSlot } from "../widgets/FileSlot";

/** Replaces the training data at once, unless it has edits: then the user is asked what the file is for. */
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
      {test.value && <LinkButton onClick={() => setTestFile(null)}>Remove the test file</LinkButton>}
    </div>
  );
}

export const BeingRead = () => (
  <p class="waiting" role="status">
    Reading <bdi>{beingRead.value}</bdi>…
  </p>
);

export function Examples() {
  return (
    <div class="row">
      {site.examples.map((each) => (
        <Button
          key={each.id}
          class="chip"
          aria-pressed={each === example.value && !opened.value}
          onClick={() => openExample(each)}
        >
          {each.title}
        </Button>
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
