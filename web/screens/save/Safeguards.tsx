import { panel } from "../../state/route";
import { downloadProject, opening } from "../../state/saved";
import { Dialog } from "../../widgets/Dialog";
import { Trouble } from "./Remember";

/** What stands between the user and lost work, on every screen. */
export function Safeguards() {
  return (
    <>
      {panel.value !== "save" && <Trouble />}
      {opening.value && <Replacing {...opening.value} />}
    </>
  );
}

function Replacing({ name, answer }: NonNullable<typeof opening.value>) {
  return (
    <Dialog title="Replace your unsaved work?" onClose={() => answer(false)}>
      <p>
        Opening <bdi>{name}</bdi> replaces everything on this page, and some of that is not in a project file.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={async () => answer(await downloadProject())}>
          Download mine, then open
        </button>
        <button type="button" onClick={() => answer(true)}>
          Open without saving
        </button>
        <button type="button" class="quiet" onClick={() => answer(false)}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}
