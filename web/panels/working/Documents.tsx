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
export function Documents({ work, changes, line: { kind, word }, label, worked, onClose }: Props) {
  const outside = worked.from_other_classes;
  const [start, setStart] = useState(0);
  const query = useQuery("working.documents", { work, changes, label, kind, word, start, size: SIZE });
  return (
    <Dialog title="The documents behind this count" onClose={onClose}>
      <Answer query={query} waiting="Looking through the documents…">
        {({ documents, count, rows }) => (
          <div class="stack">
            <p>
              <b>{plural(documents, "document")}</b> {outside ? "outside" : "of"} <ClassName label={label} />
              {kind !== "prior" && (
                <>
                  {kind === "word" ? " with " : " without "}“<bdi>{word}</bdi>”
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
                    <span class="hint">+{whole(found.times)}</span>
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
