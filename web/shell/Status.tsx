import { effect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { engine, restarts } from "../engine/bridge";
import { applyUpdate, updateReady } from "../engine/offline";
import { type Notice, notice } from "../state/notice";
import { activity, cancelAll } from "../state/query";
import { tab } from "../state/route";
import { Alert } from "../widgets/Answer";
import { Button, LinkButton } from "../widgets/buttons";

effect(() => {
  if (restarts.value) notice.value = { kind: "info", message: "Python stopped, and was restarted. Nothing was lost." };
});

effect(() => {
  const actions = [{ title: "Update and reload", run: applyUpdate }];
  if (updateReady.value) notice.value = { kind: "info", message: "A new version of the lab is ready.", actions };
});

/** What the user has to know, above the screen. */
export function Messages() {
  const state = engine.value;
  return (
    <>
      {state.phase === "failed" && <Alert message={state.message} />}
      {notice.value && <Message {...notice.value} />}
    </>
  );
}

function Message({ kind, message, actions = [] }: Notice) {
  // A notice is pinned on the tab where it appeared. On other tabs it shows only if it is an error or has actions.
  const isOnItsTab = useMemo(() => tab.peek(), [notice.value]) === tab.value;
  useEffect(() => {
    if (!isOnItsTab && kind === "info" && actions.length === 0) notice.value = null;
  }, [isOnItsTab]);
  const choose = (run?: () => void) => {
    notice.value = null;
    run?.();
  };
  return (
    <div class={`note row notice ${kind} ${isOnItsTab ? "pinned" : ""}`} role={kind === "error" ? "alert" : "status"}>
      <span>{message}</span>
      {actions.map(({ title, run }) => (
        <LinkButton key={title} onClick={() => choose(run)}>
          {title}
        </LinkButton>
      ))}
      <Button class="quiet" onClick={() => choose()}>
        Dismiss
      </Button>
    </div>
  );
}

/** What Python is busy with, in a corner where it moves nothing. */
export function Status() {
  const [state, progress] = [engine.value, activity.value];
  if (state.phase === "loading") return <Busy title="Starting Python" share={state.fraction} />;
  if (state.phase === "restarting") return <Busy title="Restarting Python" />;
  if (!progress) return null;
  return <Busy title={progress.stage} share={progress.done / (progress.total || 1)} onCancel={cancelAll} />;
}

function Busy({ title, share, onCancel }: { title: string; share?: number; onCancel?: () => void }) {
  return (
    <section class="row busy" aria-label="Progress">
      <span role="status">{title}…</span>
      <progress aria-label={title} {...(share !== undefined && { value: share })} />
      {onCancel && <Button onClick={onCancel}>Cancel</Button>}
    </section>
  );
}
