import { effect } from "@preact/signals";
import { useState } from "preact/hooks";
import { engine, restarts } from "../engine/bridge";
import { applyUpdate, updateReady } from "../engine/offline";
import { type Notice, notice, noticeHere, tell } from "../state/notice";
import { activity, cancelAll } from "../state/query";
import { Alert } from "../widgets/Answer";
import { Button, LinkButton } from "../widgets/buttons";

effect(() => {
  if (restarts.value) tell("Python stopped, and was restarted. Nothing was lost.");
});

const UPDATE: Notice = {
  kind: "info",
  message: "A new version of the lab is ready.",
  actions: [{ title: "Update and reload", run: applyUpdate }],
};

function dismissNotice(): void {
  notice.value = null;
}

/** What the user has to know, above the screen. */
export function Messages() {
  const state = engine.value;
  const [isPutOff, setPutOff] = useState(false);
  return (
    <>
      {state.phase === "failed" && <Alert message={state.message} />}
      {updateReady.value && !isPutOff && <Message {...UPDATE} onDismiss={() => setPutOff(true)} />}
      {noticeHere.value && <Message {...noticeHere.value} pinned onDismiss={dismissNotice} />}
    </>
  );
}

function Message({ kind, message, actions, pinned, onDismiss }: Notice & { pinned?: boolean; onDismiss: () => void }) {
  const choose = (run?: () => void) => {
    onDismiss();
    run?.();
  };
  return (
    <div class={`note row notice ${kind} ${pinned ? "pinned" : ""}`} role={kind === "error" ? "alert" : "status"}>
      <span>{message}</span>
      {actions?.map(({ title, run }) => (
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
