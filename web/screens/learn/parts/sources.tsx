/** A lesson's data beyond the textbook examples: the user's own model, and the people example. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { site } from "../../../engine/site";
import type { Data, Work } from "../../../engine/views";
import { Credit } from "../../../panels/sources";
import { fetchExample } from "../../../state/intake";
import { useQuery } from "../../../state/query";
import { hasModel, modelWork, opened, training } from "../../../state/work";
import { Answer } from "../../../widgets/Answer";
import { Segmented } from "../../../widgets/fields";
import { Coloured, MaterialEditor, WithExample, workOfRows } from "./Material";

interface Props {
  /** The ids and titles of the examples to offer, the first one first. */
  examples: readonly (readonly [id: string, title: string])[];
  children: (work: Partial<Work>, isOwn: boolean) => ComponentChildren;
}

/** A figure for one of the lecture's models, or for the one that is open in the lab. That one is only read. */
export function Source({ examples, children }: Props) {
  const [id, setId] = useState(examples[0][0]);
  const own = hasModel.value ? ([["", "Your model"]] as const) : [];
  return (
    <>
      <Segmented label="Model" choices={[...examples, ...own]} value={id} onChange={setId} />
      {id ? (
        <WithExample id={id}>
          {(material) => (
            <>
              {children(material.work, false)}
              <MaterialEditor material={material} />
            </>
          )}
        </WithExample>
      ) : (
        <Coloured work={modelWork.value}>
          <p class="hint">
            From <bdi>{opened.value?.name ?? training.value?.name}</bdi>, with your settings.
          </p>
          {children(modelWork.value, true)}
        </Coloured>
      )}
    </>
  );
}

const PEOPLE = site.examples.find(({ id }) => id === "people") ?? site.examples[0];
let loaded: Data | undefined;

async function load(): Promise<Data> {
  loaded = await fetchExample(PEOPLE);
  return loaded;
}

/** The actors and politicians of the people example, as a lesson's own work. */
export function WithPeople({ children }: { children: (work: Partial<Work>, size: number) => ComponentChildren }) {
  const [training, setTraining] = useState(loaded);
  const [error, setError] = useState<string>();
  useEffect(() => {
    if (!loaded) load().then(setTraining, (failure: Error) => setError(failure.message));
  }, []);
  const labels = ["actor", "politician"];
  const query = useQuery("learn.features.rows", training ? { work: { training }, labels } : null);
  return (
    <Answer query={{ ...query, error: error ?? query.error }}>
      {(rows) => {
        const work = workOfRows(PEOPLE.id, rows);
        return (
          <Coloured work={work}>
            {children(work, rows.length)}
            <Credit of={PEOPLE} />
          </Coloured>
        );
      }}
    </Answer>
  );
}
