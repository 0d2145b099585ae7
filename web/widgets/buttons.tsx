import type { ButtonHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { report } from "../state/notice";

type Props = ButtonHTMLAttributes<HTMLButtonElement>;

/** A button that does not submit its form. */
export const Button = (props: Props) => <button type="button" {...props} />;

/** A button that looks like a link, for a lesser action. */
export const LinkButton = (props: Props) => <Button class="link" {...props} />;

/** For Next, Undo and the like. Once `spent` it does nothing but keeps the focus, which `disabled` would drop. */
export const StepButton = ({ spent, onClick, ...rest }: Props & { spent: boolean }) => (
  <Button {...rest} aria-disabled={spent} onClick={spent ? undefined : onClick} />
);

export function CopyButton({ title, text }: { title: string; text: () => string | Promise<string> }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    if (!navigator.clipboard) throw new Error("This browser allows copying only on a secure (https) page.");
    await navigator.clipboard.writeText(await text());
    setCopied(true);
    setTimeout(() => setCopied(false), 2000);
  }
  return (
    <Button aria-live="polite" onClick={() => copy().catch(report)}>
      {copied ? "Copied" : title}
    </Button>
  );
}
