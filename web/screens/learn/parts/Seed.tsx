/** The seed of everything that is random in a lesson or an exercise. It lives in the address, so a link repeats it. */
import { computed } from "@preact/signals";
import { go, route } from "../../../state/route";

const SEED = /^\d{1,9}$/;
const typed = computed(() => route.value.get("seed") ?? "1");

export const seed = computed(() => (SEED.test(typed.value) ? Number(typed.value) : 1));

/** `stride` is how many seeds one use takes. */
export function Seed({ another, stride = 1 }: { another: string; stride?: number }) {
  return (
    <>
      <label class="field narrow-field">
        Seed
        <input
          inputMode="numeric"
          value={typed.value}
          onInput={(event) => go({ seed: event.currentTarget.value }, true)}
        />
      </label>
      <button type="button" onClick={() => go({ seed: String((seed.value + stride) % 1e9) })}>
        {another}
      </button>
      {typed.value !== "" && !SEED.test(typed.value) && (
        <p class="note warning" role="status">
          A seed is a whole number of up to nine digits, so 1 is used instead.
        </p>
      )}
    </>
  );
}
