import { useRef, useState } from "preact/hooks";
import type { Data, DataAccount, Edit, RowFilter, Slot } from "../../engine/views";
import { setAsideMessage } from "../../state/edits";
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
            {account.files.map((_, at) => (
              <FileReading
                key={at}
                slot={slot}
                data={data}
                at={at}
                files={account.files}
                firstRows={account.firstRows[at]}
              />
            ))}
            <LastChange edits={data.edits} setAside={account.setAside} />
            <div class="columns">
              <section class="stack">
                <h2>Classes</h2>
                <Totals account={account} slot={slot} />
                <Classes slot={slot} account={account} onShow={show} />
              </section>
              <section class="stack">
                <h2>Worth a look</h2>
                {!account.flags.length && (
                  <p class="soft">
                    No {account.blankRow ? "empty rows" : "repeated, conflicting or empty texts"}, and no tiny classes.
                  </p>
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
      {query.error && <LastChange edits={data.edits} setAside={[]} />}
    </div>
  );
}

function Totals({ account: { documents, unlabelled, classes, taught }, slot }: { account: DataAccount; slot: Slot }) {
  return (
    <p>
      {plural(documents, "labelled row")}
      {taught > 0 && ` here and ${whole(taught)} that you labelled in other files,`} in{" "}
      {plural(classes.length, "class", "classes")}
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
  cell: "Changed a row’s value",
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
function LastChange({ edits, setAside }: { edits: Edit[]; setAside: number[] }) {
  const inForce = edits.filter((_, at) => !setAside.includes(at));
  const last = inForce.at(-1);
  return (
    <div class={edits.length ? "data-changes changed" : "data-changes"}>
      <p role="status">
        {last && (
          <>
            {describe(last)}. <span class="hint">{plural(inForce.length, "change")} in all. </span>
          </>
        )}
        {setAside.length > 0 && setAsideMessage(setAside.length)}
        {!edits.length && <span class="hint">Changes below can be undone, and never touch your file.</span>}
      </p>
    </div>
  );
}
