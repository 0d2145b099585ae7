import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import type { Work } from "../../../state/work";
import { Answer } from "../../../widgets/Answer";
import { ClassName, colourAt } from "../../../widgets/ClassName";
import { decimal, plural, whole } from "../../../widgets/format";
import { Plot, type Series } from "../../../widgets/Plot";
import { Scroll } from "../../../widgets/Scroll";
import type { Ratio } from "../../working/math";
import { Bench, Grid, Prose, TryThis } from "../parts/blocks";
import { m } from "../parts/formula";
import { Slider } from "../parts/inputs";
import { seed } from "../parts/Seed";
import { Source } from "../parts/Source";
import type { LessonProps } from "../tracks";
import { Draws, LENGTH } from "./StoryDraws";

const MODELS = [
  ["sports", "Bernoulli"],
  ["letters", "Multinomial"],
] as const;

export function Stories({ track }: LessonProps) {
  const bernoulli = (
    <p>
      In the <em>Bernoulli</em> story, draw a topic {m`T`}. Then go through the dictionary and toss a bent coin for each
      word: {m`W_i = 1`} puts it in the document, {m`W_i = 0`} leaves it out. Each topic has its own coins.
    </p>
  );
  const multinomial = (
    <p>
      In the <em>multinomial</em> story, draw a class {m`c`} with probability {m`p_c`}. Then roll that class's loaded
      die {m`m`} times. It has a face for every word, and shows {m`w`} with probability {m`p_{w c}`}. Words can repeat.
    </p>
  );
  return (
    <>
      <Prose>
        <p>
          Nobody writes by rolling dice. But suppose they did: then we could ask which dice most probably wrote a given
          text. A <em>generative story</em> says exactly how the dice are rolled, and there are two.
        </p>
        {track === "1" ? bernoulli : multinomial}
        {track === "1" ? multinomial : bernoulli}
      </Prose>
      <Bench title="Write a document by chance">
        <Source examples={track === "1" ? MODELS : MODELS.toReversed()}>
          {(work) => (
            <>
              <Draws key={seed.value} work={work} />
              <Convergence work={work} />
            </>
          )}
        </Source>
      </Bench>
      <Prose>
        <p>
          Learning is the story run backwards. Hide the model, keep only the documents that it wrote, and count. A few
          documents give wild estimates; many give the model back.
        </p>
      </Prose>
      <TryThis
        ideas={[
          "Choose another seed. The early estimates change completely, and the late ones hardly at all.",
          "In the Bernoulli model, the finance estimates settle last. Why?",
          "Draw from your own model. Then set the smoothing to 0 in Settings. Where had the stray words come from?",
        ]}
      />
    </>
  );
}

interface Learnt {
  documents: number;
  estimates: { label: string; word: string | null; truth: number; path: [number, number][]; ratio: Ratio }[];
}

/** Real words are so improbable that only a logarithmic axis tells them apart. */
const areRare = (estimates: Learnt["estimates"]) =>
  estimates.every(({ truth }) => truth > 0) && estimates.some(({ truth }) => truth < 0.04);

const SIZES = [3, 10, 30, 100, 300, 1000, 3000, 10000];

function Convergence({ work }: { work: Work }) {
  const [size, setSize] = useState(5);
  const query = useQuery<Learnt>("learn.convergence", {
    work,
    seed: seed.value,
    length: LENGTH,
    documents: SIZES[size],
  });
  const name = ({ label, word }: Learnt["estimates"][number]) => (word ? `Pr(${word} | ${label})` : `Pr(${label})`);
  return (
    <section class="stack bench-part">
      <h2>Learn the model back</h2>
      <Slider
        label="Documents to train on"
        max={SIZES.length - 1}
        value={size}
        shown={whole(SIZES[size])}
        onChange={setSize}
      />
      <Answer query={query}>
        {({ documents, estimates }) => (
          <div class="stack">
            <Plot
              title="Each estimate nears its true value, the dashed line"
              x={{ title: "documents", log: true, range: [1, Math.max(10, documents)] }}
              y={{ title: "estimate", log: areRare(estimates) }}
              series={estimates.map(
                (each, at): Series => ({
                  name: name(each),
                  points: each.path.filter(([, estimate]) => estimate > 0 || !areRare(estimates)),
                  colour: colourAt(at + 2),
                }),
              )}
            >
              {(x, y) =>
                estimates.map(({ truth }, at) => (
                  <polyline
                    key={at}
                    class="dashed"
                    style={{ stroke: colourAt(at + 2) }}
                    points={`${x(1)},${y(truth)} ${x(Math.max(10, documents))},${y(truth)}`}
                  />
                ))
              }
            </Plot>
            <Scroll>
              <Grid
                name="Estimates from the sample"
                head={["", "Counted", "Estimate", "True"]}
                rows={estimates.map(({ label, word, ratio, truth, path }) => [
                  <span key={label}>
                    {word && <bdi>{word} in </bdi>}
                    <ClassName label={label} />
                  </span>,
                  `${ratio.above} / ${ratio.below}`,
                  decimal(path.at(-1)?.[1] ?? null, 3),
                  decimal(truth, 3),
                ])}
              />
            </Scroll>
            {documents < SIZES[size] && !query.updating && (
              <p class="hint">
                This model tosses so many coins that the sample stops at {plural(documents, "document")}.
              </p>
            )}
          </div>
        )}
      </Answer>
    </section>
  );
}
