import type { ButtonHTMLAttributes } from "preact";

type Props = ButtonHTMLAttributes<HTMLButtonElement> & { spent: boolean };

/** A button that is pressed until there is nothing left to do. A `disabled` one would then drop the keyboard's focus. */
export const StepButton = ({ spent, onClick, ...rest }: Props) => (
  <button {...rest} type="button" aria-disabled={spent} onClick={spent ? undefined : onClick} />
);
