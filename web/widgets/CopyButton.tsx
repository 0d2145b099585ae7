import { useState } from "preact/hooks";
import { report } from "../state/notice";

export function CopyButton({ title, text }: { title: string; text: () => string | Promise<string> }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    if (!navigator.clipboard) throw new Error("This browser allows copying only on a secure (https) page.");
    await navigator.clipboard.writeText(await text());
    setCopied(true);
    setTimeout(() => setCopied(false), 2000);
  }
  return (
    <button type="button" aria-live="polite" onClick={() => copy().catch(report)}>
      {copied ? "Copied" : title}
    </button>
  );
}
