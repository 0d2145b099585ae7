import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { hasModel, opened, training, type Work, work } from "../../../state/work";
import { Segmented } from "../../../widgets/Segmented";
import { Coloured, MaterialEditor, WithExample } from "./Material";

interface Props {
  /** The ids and titles of the examples to offer, the first one first. */
  examples: readonly (readonly [id: string, title: string])[];
  children: (work: Work, isOwn: boolean) => ComponentChildren;
}

/** A figure for one of the lecture's models, or for the one that is open in the lab. That one is only read. */
export function Source({ examples, children }: Props) {
  const [id, setId] = useState(examples[0][0]);
  const own = hasModel.value ? ([["", "Your model"]] as const) : [];
  const { training: data, model, settings } = work.value;
  return (
    <>
      <Segmented legend="Model" choices={[...examples, ...own]} value={id} onChange={setId} />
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
        <Coloured work={{ training: data, model }}>
          <p class="hint">
            From <bdi>{opened.value?.name ?? training.value?.name}</bdi>, with your settings.
          </p>
          {children({ training: data, model, settings }, true)}
        </Coloured>
      )}
    </>
  );
}
