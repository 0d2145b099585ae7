import { useState } from "preact/hooks";
import { useQuery } from "../../state/query";
import type { Settings, Work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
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
  const other = useQuery<Worked>("working.show", { work, text, changes });
  const side = (shown: Worked, differences?: Settings) => (
    <div class="stack tight">
      <p class="working-model">{titleOf(shown)}</p>
      <Sheet work={work} changes={differences} worked={shown} notation={notation} show={PARTS} />
    </div>
  );
  return (
    <div class="working-sides">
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
  const idle = (name: string) =>
    name === "prior" ? chosen.variant === "complement" || unused.includes("smoothing") : unused.includes(name);
  const changes = Object.fromEntries(Object.entries(chosen).filter(([name]) => !idle(name)));
  const control = (name: keyof Worked["settings"]) => ({
    value: chosen[name] ?? settings[name],
    onInput: (event: { currentTarget: { value: string } }) =>
      setChosen({ ...chosen, [name]: event.currentTarget.value }),
  });
  const options = (name: "variant" | "prior") =>
    choices[name].map(([value, title]) => (
      <option key={value} value={value}>
        {title}
      </option>
    ));
  return (
    <>
      <div class="row working-controls">
        <label class="field">
          Second model
          <select {...control("variant")}>{options("variant")}</select>
        </label>
        {!idle("smoothing") && (
          <label class="field">
            Its smoothing
            <input size={6} {...control("smoothing")} />
          </label>
        )}
        {!idle("prior") && (
          <label class="field">
            Its prior
            <select {...control("prior")}>{options("prior")}</select>
          </label>
        )}
      </div>
      <SideBySide {...props} changes={changes} />
    </>
  );
}
