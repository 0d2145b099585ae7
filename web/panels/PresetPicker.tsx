import type { CoursePreset } from "../engine/views";
import { hidden } from "../state/presentation";
import { useQuery } from "../state/query";
import { replaceSettings } from "../state/settings";
import { isEqual } from "../state/values";
import { preset, settings } from "../state/work";
import { LinkButton } from "../widgets/buttons";
import { Select } from "../widgets/fields";

/** A course's settings in one choice. They can still be changed, and the course's way of showing results stays. */
export function PresetPicker() {
  const presets = useQuery("learn.textbook.presets", {}).value ?? [];
  const chosen = presets.find(({ id }) => id === preset.value);
  const choose = (next?: CoursePreset) =>
    replaceSettings("Choose a preset", { preset: next?.id ?? null, ...(next && { settings: next.settings }) });
  if (hidden.value.has("preset")) return null;
  return (
    <div class="stack tight">
      <Select
        label="Course preset"
        choices={[["", "None"], ...presets.map(({ id, title }) => [id, title] as const)]}
        value={chosen?.id ?? ""}
        onChange={(picked) => choose(presets.find(({ id }) => id === picked))}
      />
      {chosen && <p class="hint">{chosen.about} Only the textbook posterior is shown.</p>}
      {chosen && !isEqual(chosen.settings, settings.value) && (
        <p class="note warning">
          The settings now differ from the preset's.{" "}
          <LinkButton onClick={() => choose(chosen)}>Put them back</LinkButton>
        </p>
      )}
    </div>
  );
}
