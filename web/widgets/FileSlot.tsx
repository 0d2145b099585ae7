import { useId } from "preact/hooks";

interface Props {
  title: string;
  hint: string;
  folder?: boolean;
  onFiles: (files: File[]) => void;
}

/** A place to drop a file, or to click and choose one. The input itself covers it, so both come from the browser. */
export function FileSlot({ title, hint, folder, onFiles }: Props) {
  const id = useId();
  function onChange({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  }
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
        onChange={onChange}
        {...(folder && { webkitdirectory: true })}
      />
    </div>
  );
}
