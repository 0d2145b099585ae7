import { useEffect, useRef, useState } from "preact/hooks";
import { nameOf } from "../../state/project";
import { deleteRemembered, openRemembered, presentKey, storageChecks } from "../../state/remember";
import { closePanel } from "../../state/route";
import { readAll, type Stored } from "../../state/store";
import { LinkButton } from "../../widgets/buttons";

/** The pieces of work that the device holds. It is shown only if there is one besides this tab's. */
export function OnDevice() {
  const [records, setRecords] = useState<Stored[]>([]);
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    // The switch above says why the storage can't be used.
    readAll().then(setRecords, () => setRecords([]));
  }, [storageChecks.value]);
  if (records.every(({ key }) => key === presentKey.value)) return null;
  function remove(key: string) {
    // The button goes with its row, and perhaps the whole list.
    section.current?.closest("dialog")?.querySelector<HTMLElement>("[role=switch]")?.focus();
    deleteRemembered(key);
  }
  return (
    <section ref={section} class="stack tight">
      <h3>On this device</h3>
      <ul class="plain on-device" aria-label="On this device">
        {records.map((record) => (
          <Piece key={record.key} record={record} onDelete={() => remove(record.key)} />
        ))}
      </ul>
    </section>
  );
}

function Piece({ record: { key, time, project, summary }, onDelete }: { record: Stored; onDelete: () => void }) {
  const [isAsking, setAsking] = useState(false);
  const name = nameOf(project);
  const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const open = async () => (await openRemembered(key, name)) && closePanel();
  const which = <span class="unseen">{` ${name}, ${when}`}</span>;
  return (
    <li class="row">
      <div class="on-device-name">
        <bdi>{name}</bdi>
        <p class="hint">{summary ? `${when} · ${summary}` : when}</p>
      </div>
      {key === presentKey.value ? (
        <span class="hint">In this tab</span>
      ) : (
        <span class="row">
          <LinkButton onClick={open}>Open{which}</LinkButton>
          <LinkButton onClick={() => setAsking(!isAsking)}>
            {isAsking ? "Keep" : "Delete"}
            {which}
          </LinkButton>
        </span>
      )}
      {isAsking && (
        <p class="note warning" role="status">
          Undo can’t bring it back. A tab that has it open will store it again.{" "}
          <LinkButton onClick={onDelete}>Delete for good</LinkButton>
        </p>
      )}
    </li>
  );
}
