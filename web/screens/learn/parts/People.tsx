import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fetchAsset, fileName, site } from "../../../engine/assets";
import { keep } from "../../../engine/bridge";
import { useQuery } from "../../../state/query";
import type { Data, Work } from "../../../state/work";
import { Answer } from "../../../widgets/Answer";
import { Credit } from "../../data/Examples";
import { Coloured, workOf } from "./Material";
import type { Row } from "./RowsEditor";

const PEOPLE = site.examples.find(({ id }) => id === "people") ?? site.examples[0];
let loaded: Data | undefined;

async function load(): Promise<Data> {
  const files = [{ id: await keep(await fetchAsset(PEOPLE.file)), name: fileName(PEOPLE.file) }];
  loaded = { name: PEOPLE.id, edits: [], parts: [{ files, options: { encoding: "utf-8" } }] };
  return loaded;
}

/** The actors and politicians of the people example, as a lesson's own work. */
export function WithPeople({ children }: { children: (work: Work, rows: Row[]) => ComponentChildren }) {
  const [training, setTraining] = useState(loaded);
  const [error, setError] = useState<string>();
  useEffect(() => {
    if (!loaded) load().then(setTraining, (failure: Error) => setError(failure.message));
  }, []);
  const query = useQuery<Row[]>(
    "learn.rows",
    training ? { work: { training }, labels: ["actor", "politician"] } : null,
  );
  return (
    <Answer query={{ ...query, error: error ?? query.error }}>
      {(rows) => {
        const work = workOf({ id: PEOPLE.id, rows, tables: null, settings: {} });
        return (
          <Coloured work={work}>
            {children(work, rows)}
            <Credit of={PEOPLE} />
          </Coloured>
        );
      }}
    </Answer>
  );
}
