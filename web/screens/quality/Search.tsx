import type { SettingValues, Standings } from "../../engine/views";
import { percent, plural, whole } from "../../state/format";
import { change } from "../../state/history";
import { isInUse, type SearchState, search, startSearch, stopSearch } from "../../state/search";
import { Button } from "../../widgets/buttons";
import { Fold } from "../../widgets/Fold";
import { Head } from "../../widgets/tables";

export function Search() {
  const state = search.value;
  const { words, act, primary } = nextStep(state);
  const running = state !== null && !state.result && !state.error;
  return (
    <section class="card stack search" aria-label="Better settings">
      <div class="row search-head">
        <div class="stack tight" role="status">
          <Status state={state} />
        </div>
        {/* One button throughout, so that the keyboard's focus stays on it. */}
        <Button class={primary ? "primary" : undefined} aria-disabled={!act} onClick={act}>
          {words}
        </Button>
      </div>
      {running && (
        <div class="stack tight">
          <progress aria-label="Search" value={state.progress?.done ?? 0} max={state.progress?.total || 1} />
          <p class="hint search-stage">{state.progress?.stage ?? "Starting"}…</p>
          {state.leaderboard.length > 0 && <Leaderboard {...state} />}
        </div>
      )}
      {state && !running && state.leaderboard.length > 0 && (
        <Fold title="Leaderboard" hint={`${plural(state.tried, "candidate")} tried`}>
          <Leaderboard {...state} />
        </Fold>
      )}
    </section>
  );
}

function nextStep(state: SearchState | null): { words: string; act?: () => void; primary?: boolean } {
  if (!state || state.error) return { words: "Find better settings", act: startSearch, primary: true };
  const { result, before } = state;
  if (!result) {
    if (state.stopped) return { words: "Testing the leader" };
    return { words: state.leaderboard.length ? "Stop with the best so far" : "Stop", act: stopSearch };
  }
  if (!result.changed) return { words: "Search again", act: startSearch };
  const use = (chosen: SettingValues) => () => change("Use the search’s settings", { settings: chosen });
  if (isInUse(result)) return { words: "Undo", act: use(before) };
  return { words: "Use these settings", act: use(result.settings), primary: result.better };
}

function Status({ state }: { state: SearchState | null }) {
  const result = state?.result;
  if (!result) {
    return (
      <>
        <h2>{state && !state.error ? "Searching…" : "Could it do better?"}</h2>
        <p class={state?.error ? "note warning" : "soft"}>
          {state?.error ??
            "Tries features, variants and smoothing on your training rows, then tests the winner on rows that it set aside."}
        </p>
      </>
    );
  }
  if (!result.changed) {
    return (
      <>
        <h2>Keep these settings</h2>
        <p>{result.verdict}</p>
      </>
    );
  }
  const title = result.better ? "Better settings" : "No gain on the rows set aside";
  return (
    <>
      <h2>{isInUse(result) ? "New settings in use" : title}</h2>
      <p class="search-winner">{result.description}</p>
      <p>{result.verdict}</p>
      {isInUse(result) && (
        <p class="hint">
          Your training rows chose these settings, so other figures measured on those rows are now slightly flattering.
        </p>
      )}
    </>
  );
}

function Leaderboard({ leaderboard, tried }: Standings) {
  return (
    <>
      <table aria-label="Leaderboard">
        <Head titles={["Place", "Settings", ["Accuracy", "number"]]} />
        <tbody>
          {leaderboard.map(({ description, accuracy }, place) => (
            <tr key={description}>
              <td>{place + 1}</td>
              <th scope="row">{description}</th>
              <td class="number">{percent(accuracy)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hint">
        The best for each set of features, out of {whole(tried)} tried on {whole(leaderboard[0].rows)} held-out rows.
        These rows choose the winner, so they flatter it.
      </p>
    </>
  );
}
