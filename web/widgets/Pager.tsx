import { whole } from "./format";
import { StepButton } from "./StepButton";

interface Props {
  /** The position of the first row shown, from 0. */
  start: number;
  size: number;
  total: number;
  onChange: (start: number) => void;
}

export function Pager({ start, size, total, onChange }: Props) {
  if (total <= size) return null;
  return (
    <div class="row pager">
      <StepButton spent={start === 0} onClick={() => onChange(Math.max(0, start - size))}>
        Previous
      </StepButton>
      <span role="status">
        {whole(start + 1)}–{whole(Math.min(start + size, total))} of {whole(total)}
      </span>
      <StepButton spent={start + size >= total} onClick={() => onChange(start + size)}>
        Next
      </StepButton>
    </div>
  );
}
