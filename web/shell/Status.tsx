import { effect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { engine, restarts } from "../engine/bridge";
import { applyUpdate, updateReady } from "../engine/offline";
import { activity, cancelAll } from "../state/activity";
import { type Notice, notice } from "../state/notice";
import { tab } from "../state/route";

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
      {state.phase === "failed" && (
        <p class="note error" role="alert">
          {state.message}
        </p>
      )}
      {notice.value && <Message {...notice.value} />}
    </>
  );
}

function Message({ kind, message, actions = [] }: Notice) {
  // It stays in view on the screen where it arose. It follows to others only if there is something to do about it.
  const isAtHome = useMemo(() => tab.peek(), [notice.value]) === tab.value;
  useEffect(() => {
    if (!isAtHome && kind === "info" && actions.length === 0) notice.value = null;
  }, [isAtHome]);
  const choose = (run?: () => void) => {
    notice.value = null;
    run?.();
  };
  return (
    <div class={`note row notice ${kind} ${isAtHome ? "pinned" : ""}`} role={kind === "error" ? "alert" : "status"}>
      <span>{message}</span>
      {actions.map(({ title, run }) => (
        <button key={title} type="button" class="link" onClick={() => choose(run)}>
          {title}
        </button>
      ))}
      <button type="button" class="quiet" onClick={() => choose()}>
        Dismiss
      </button>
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
      {onCancel && (
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      )}
    </section>
  );
}
