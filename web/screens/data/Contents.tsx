import { useRef, useState } from "preact/hooks";
import { useQuery } from "../../state/query";
import { href } from "../../state/route";
import type { Data, Slot } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { plural, whole } from "../../widgets/format";
import { type Account, about, type Only } from "./account";
import { Classes } from "./Classes";
import { FileReading } from "./FileReading";
import { Rows } from "./Rows";
import { Undo } from "./Undo";

/** One slot's data: how it was read, its classes, what deserves a look, and its rows. */
export function Contents({ slot, data }: { slot: Slot; data: Data }) {
  const query = useQuery<Account>("data.account", about(slot, data));
  const [only, setOnly] = useState<Only>(null);
  const rows = useRef<HTMLHeadingElement>(null);
  function show(which: Only) {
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
              <FileReading key={at} slot={slot} data={data} at={at} file={file} />
            ))}
            <Undo slot={slot} edits={data.edits} />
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
                    {message}{" "}
                    <button type="button" class="link" onClick={() => show({ flag: kind })}>
                      Show these rows
                    </button>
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
      {query.error && <Undo slot={slot} edits={data.edits} />}
    </div>
  );
}

function Totals({ account: { documents, unlabelled, classes }, slot }: { account: Account; slot: Slot }) {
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
