import { useRef, useState } from "preact/hooks";
import type { Data, DataAccount, Edit, RowFilter, Slot } from "../../engine/views";
import { plural, whole } from "../../state/format";
import { useQuery } from "../../state/query";
import { href } from "../../state/route";
import { Answer } from "../../widgets/Answer";
import { LinkButton } from "../../widgets/buttons";
import { Classes } from "./Classes";
import { FileReading } from "./FileReading";
import { Rows, slotParams } from "./Rows";

/** One slot's data: how it was read, its classes, what deserves a look, and its rows. */
export function Contents({ slot, data }: { slot: Slot; data: Data }) {
  const query = useQuery("data.account", slotParams(slot, data));
  const [only, setOnly] = useState<RowFilter | null>(null);
  const rows = useRef<HTMLHeadingElement>(null);
  function show(which: RowFilter) {
    setOnly(which);
    rows.current?.focus();
    rows.current?.scrollIntoView();
  }
  return (
    <div class="stack">
      <Answer query={query} waiting="Reading the rows…">
        {(account) => (
          <div class="stack loose">
            {account.files.map((file, at) => (
              <FileReading key={at} slot={slot} data={data} at={at} file={file} firstRows={account.firstRows[at]} />
            ))}
            <LastChange edits={data.edits} />
            <div class="columns">
              <section class="stack">
                <h2>Classes</h2>
                <Totals account={account} slot={slot} />
                <Classes slot={slot} classes={account.classes} onShow={show} />
              </section>
              <section class="stack">
                <h2>Worth a look</h2>
                {!account.flags.length && (
                  <p class="soft">No repeated, conflicting or empty texts, and no tiny classes.</p>
                )}
                {account.flags.map(({ kind, message }) => (
                  <p key={kind} class={kind === "duplicates" ? "note" : "note warning"}>
                    {message} <LinkButton onClick={() => show({ flag: kind })}>Show these rows</LinkButton>
                  </p>
                ))}
              </section>
            </div>
            <section class="stack">
              <h2 ref={rows} tabIndex={-1} class="data-rows-title">
                Rows
              </h2>
              <Rows slot={slot} data={data} account={account} only={only} onOnly={setOnly} />
            </section>
          </div>
        )}
      </Answer>
      {query.error && <LastChange edits={data.edits} />}
    </div>
  );
}

function Totals({ account: { documents, unlabelled, classes }, slot }: { account: DataAccount; slot: Slot }) {
  return (
    <p>
      {plural(documents, "labelled row")} in {plural(classes.length, "class", "classes")}
      {unlabelled > 0 && `, and ${whole(unlabelled)} not labelled yet`}.{" "}
      {slot === "training" &&
        (classes.length < 2 ? (
          "Classifying needs two classes. "
        ) : (
          <>
            <a href={href({ tab: "try" })}>Try the model</a>
            {unlabelled > 0 && " · "}
          </>
        ))}
      {slot !== "test" && unlabelled > 0 && <a href={href({ tab: "label" })}>Label the rest</a>}
    </p>
  );
}

const ROW_EDITS = {
  label: "Changed a row’s class",
  text: "Changed a row’s text",
  add: "Added a row",
  remove: "Removed a row",
};

function describe(edit: Edit): string {
  if (edit.kind === "rename") return `Moved “${edit.label}” to “${edit.to}”`;
  if (edit.kind === "unlabel") return `Treated “${edit.label}” as not labelled`;
  if (edit.kind === "leave-out") return `Left out “${edit.label}”`;
  return ROW_EDITS[edit.kind];
}

/** The last change, kept in view above the classes and rows. */
function LastChange({ edits }: { edits: Edit[] }) {
  const last = edits.at(-1);
  return (
    <div class={last ? "data-undo changed" : "data-undo"}>
      <p role="status">
        {last ? (
          <>
            {describe(last)}. <span class="hint">{plural(edits.length, "change")} in all</span>
          </>
        ) : (
          <span class="hint">Changes below can be undone, and never touch your file.</span>
        )}
      </p>
    </div>
  );
}
