import { useState } from "preact/hooks";
import { useQuery } from "../../state/query";
import type { Settings, Work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Select } from "../../widgets/fields";
import type { NotationName } from "./notation";
import type { Worked } from "./reply";
import { type Part, Sheet } from "./Sheet";

interface Props {
  work: Work;
  text: string;
  worked: Worked;
  notation: NotationName;
}

const PARTS: Part[] = ["product", "posterior"];

const titleOf = ({ settings, unused }: Worked): string =>
  [
    settings.variant.replace(/^./, (first) => first.toUpperCase()),
    !unused.includes("smoothing") && `smoothing ${settings.smoothing}`,
    !unused.includes("prior") && settings.prior !== "documents" && `${settings.prior} prior`,
  ]
    .filter(Boolean)
    .join(", ");

/** The work's model beside one whose settings differ by `changes`. */
export function SideBySide({ work, text, worked, notation, changes }: Props & { changes: Settings }) {
  const other = useQuery("working.show", { work, text, changes });
  const side = (shown: Worked, differences?: Settings) => (
    <div class="stack tight">
      <p class="working-model">{titleOf(shown)}</p>
      <Sheet work={work} changes={differences} worked={shown} notation={notation} show={PARTS} />
    </div>
  );
  return (
    <div class="stack working-sides">
      {side(worked)}
      <Answer query={other}>{(shown) => side(shown, changes)}</Answer>
    </div>
  );
}

/** The same, with the second model of the user's choosing. */
export function Compare(props: Props) {
  const { settings, choices, unused } = props.worked;
  const [chosen, setChosen] = useState<Record<string, string>>({
    variant: settings.variant === "bernoulli" ? "multinomial" : "bernoulli",
  });
  const hasNoEffect = (name: string) =>
    name === "prior" ? chosen.variant === "complement" || unused.includes("smoothing") : unused.includes(name);
  const changes = Object.fromEntries(Object.entries(chosen).filter(([name]) => !hasNoEffect(name)));
  const values = { ...settings, ...chosen };
  const choose = (name: string) => (value: string) => setChosen({ ...chosen, [name]: value });
  return (
    <>
      <div class="row working-controls">
        <Select label="Second model" choices={choices.variant} value={values.variant} onChange={choose("variant")} />
        {!hasNoEffect("smoothing") && (
          <label class="field">
            Its smoothing
            <input
              size={6}
              value={values.smoothing}
              onInput={(event) => choose("smoothing")(event.currentTarget.value)}
            />
          </label>
        )}
        {!hasNoEffect("prior") && (
          <Select label="Its prior" choices={choices.prior} value={values.prior} onChange={choose("prior")} />
        )}
      </div>
      <SideBySide {...props} changes={changes} />
    </>
  );
}
