import { ClassTable } from "../../panels/ClassTable";
import { measurable, Notes, useSummary } from "../../panels/summary";
import { percent, plural } from "../../state/format";
import { hidden } from "../../state/presentation";
import { href } from "../../state/route";
import { Answer } from "../../widgets/Answer";

/** The quality figures in brief, for the Try screen. */
export function Glance() {
  const query = useSummary();
  return (
    <section class="stack tight">
      <h2>How good is it?</h2>
      {measurable() ? (
        <Answer query={query} waiting="Testing on held-out rows…">
          {(summary) => (
            <div class="stack tight">
              <p>
                Right on <strong>{percent(summary.accuracy)}</strong> of{" "}
                {plural(summary.rows, summary.method ? "held-out row" : "test row")}. Always answering “
                <bdi>{summary.majority}</bdi>” would get {percent(summary.baseline)}.{" "}
                <span class="hint">
                  Tested by <bdi>{summary.testedOn}</bdi>.
                </span>
              </p>
              <Notes summary={summary} />
              <ClassTable summary={summary} />
              {!hidden.value.has("quality") && (
                <p>
                  <a href={href({ tab: "quality" })}>See its mistakes, and find better settings</a>
                </p>
              )}
            </div>
          )}
        </Answer>
      ) : (
        <p class="soft">This model came without its training rows. Add a labelled test file to measure it.</p>
      )}
    </section>
  );
}
