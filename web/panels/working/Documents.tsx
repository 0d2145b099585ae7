import { useState } from "preact/hooks";
import type { SettingValues, Work, Worked } from "../../engine/views";
import { plural, whole } from "../../state/format";
import { useQuery } from "../../state/query";
import { Answer } from "../../widgets/Answer";
import { ClassName } from "../../widgets/colours";
import { Dialog } from "../../widgets/Dialog";
import { Pager } from "../../widgets/tables";
import type { Count } from "./Factors";

const SIZE = 8;

interface Props extends Count {
  work: Partial<Work>;
  changes?: SettingValues;
  worked: Worked;
  onClose: () => void;
}

/** The training documents that a count counted. */
export function Documents({ work, changes, line: { kind, word, value }, label, worked, onClose }: Props) {
  const outside = worked.from_other_classes && !value;
  const noun = worked.is_row ? "row" : "document";
  const [start, setStart] = useState(0);
  const query = useQuery("working.documents", { work, changes, label, kind, word, value, start, size: SIZE });
  return (
    <Dialog title={`The ${noun}s behind this ${kind === "number" ? "density" : "count"}`} onClose={onClose}>
      <Answer query={query} waiting={`Looking through the ${noun}s…`}>
        {({ documents, count, rows }) => (
          <div class="stack">
            <p>
              <b>{plural(documents, noun)}</b> {outside ? "outside" : "of"} <ClassName label={label} />
              {kind !== "prior" && (
                <>
                  {kind === "absent" ? " without " : " with "}
                  {kind === "number" && "a number under "}“
                  <bdi>{kind === "category" ? `${word} = ${value}` : word}</bdi>”
                </>
              )}
              {count !== documents && (
                <>
                  , which occurs <b>{plural(count, "time")}</b> in all
                </>
              )}
              .
            </p>
            {rows.length > 0 && (
              <ul class="plain working-documents">
                {rows.map((found, at) => (
                  <li key={start + at}>
                    <span dir="auto">
                      {found.parts.map((part, place) => (place % 2 ? <mark key={place}>{part}</mark> : part))}
                    </span>
                    {outside && found.label !== null && <ClassName label={found.label} />}
                    {kind !== "number" && <span class="hint">+{whole(found.times)}</span>}
                  </li>
                ))}
              </ul>
            )}
            <Pager start={start} size={SIZE} total={documents} onChange={setStart} />
          </div>
        )}
      </Answer>
    </Dialog>
  );
}
