import { useId, useRef } from "preact/hooks";
import { takeDrop } from "../state/folders";
import { LinkButton } from "./buttons";

interface Props {
  title: string;
  hint: string;
  onFiles: (files: File[]) => void;
}

/** A place to drop a file or a folder, or to click and choose a file. The input itself covers it. */
export function FileSlot({ title, hint, onFiles }: Props) {
  const id = useId();
  return (
    <div class="slot">
      <label for={id}>{title}</label>
      <span class="hint" id={`${id}-hint`} dir="auto">
        {hint}
      </span>
      <input
        id={id}
        type="file"
        multiple
        aria-describedby={`${id}-hint`}
        onChange={(event) => takeChosen(event.currentTarget, onFiles)}
        onDrop={(event) => takeDrop(event, onFiles)}
      />
    </div>
  );
}

export function FolderButton({ title, onFiles }: Omit<Props, "hint">) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <LinkButton onClick={() => input.current?.click()}>{title}</LinkButton>
      <input
        ref={input}
        type="file"
        hidden
        onChange={(event) => takeChosen(event.currentTarget, onFiles)}
        {...{ webkitdirectory: true }}
      />
    </>
  );
}

function takeChosen(input: HTMLInputElement, onFiles: Props["onFiles"]): void {
  const files = [...(input.files ?? [])];
  input.value = ""; // so that the same file can be chosen again
  if (files.length) onFiles(files);
}
