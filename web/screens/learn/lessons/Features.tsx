import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import type { Settings, Work } from "../../../state/work";
import { Answer } from "../../../widgets/Answer";
import { percent, whole } from "../../../widgets/format";
import { Segmented } from "../../../widgets/Segmented";
import { FeatureView } from "../../features/FeatureView";
import type { Ratio } from "../../working/math";
import { Bench, Prose, TryThis } from "../parts/blocks";
import { Slider, TextField } from "../parts/inputs";
import { withSettings } from "../parts/Material";
import { WithPeople } from "../parts/People";
import { Association } from "./Association";

const DESIGNS: readonly (readonly [Settings, string])[] = [
  [{}, "Words"],
  [{ ngrams: "1-2" }, "Word pairs too"],
  [{ tokens: "characters", ngrams: "3" }, "3-grams of letters"],
  [{ positions: "thirds" }, "Positions"],
  [{ part_of_speech: true }, "Parts of speech"],
];

export function Features() {
  return (
    <>
      <Prose>
        <p>
          The model never sees a text, only its <em>features</em>: a vector with one count for each entry of the
          vocabulary, nearly all of them 0. What goes into that vocabulary is your choice, and it often matters more
          than the method.
        </p>
        <p>
          Runs of three letters survive misspellings. Positions tell a name at the start from one at the end. Parts of
          speech tell <em>a play</em> from <em>to play</em>. But finer features are rarer, and so need more training
          texts.
        </p>
      </Prose>
      <Bench title="Design the features">
        <WithPeople>{(work) => <Design work={work} />}</WithPeople>
      </Bench>
      <Prose>
        <p>
          <em>Feature selection</em> throws some away. The simplest rule drops the most frequent, since words such as
          “of” and “the” are common in every class. The rule is blind, though: a frequent word may be the best clue
          there is.
        </p>
      </Prose>
      <Bench title="Drop the most frequent words">
        <WithPeople>{(work) => <Selection work={work} />}</WithPeople>
      </Bench>
      <Prose>
        <p>
          A better rule asks how much a word says about the class. <em>Mutual information</em> measures that in bits.{" "}
          <em>Chi-square</em> measures how far the counts are from those that chance would give. Both are 0 for a word
          that is equally common inside the class and outside it.
        </p>
      </Prose>
      <Association />
      <TryThis
        ideas={[
          "Choose 3-grams and misspell “president”. How many of its features are still known?",
          "Drop words one by one. Which is the first that you would have kept?",
        ]}
      />
    </>
  );
}

interface Measured {
  features: number;
  dropped: string[];
  accuracy: Ratio;
}

function Design({ work }: { work: Work }) {
  const [design, setDesign] = useState(DESIGNS[0][0]);
  const [text, setText] = useState("Film actor who was elected president");
  const designed = withSettings(work, design);
  return (
    <>
      <Segmented legend="Features" choices={DESIGNS} value={design} onChange={setDesign} />
      <TextField label="A biography" value={text} onChange={setText} />
      <FeatureView work={designed} text={text} />
      <Answer query={useQuery<Measured>("learn.design", { work: designed })}>
        {(found) => <Outcome {...found} />}
      </Answer>
    </>
  );
}

function Selection({ work }: { work: Work }) {
  const [dropped, setDropped] = useState(5);
  const query = useQuery<Measured>("learn.design", { work: withSettings(work, { drop_frequent: dropped }) });
  return (
    <>
      <Slider label="Words to drop" max={40} value={dropped} onChange={setDropped} />
      <Answer query={query}>
        {(found) => (
          <div class="stack">
            <Outcome {...found} />
            <p class="row dropped">
              {found.dropped.map((word) => (
                <s key={word}>{word}</s>
              ))}
            </p>
          </div>
        )}
      </Answer>
    </>
  );
}

function Outcome({ features, accuracy }: Measured) {
  return (
    <dl class="readings">
      <div>
        <dt>Features in the vocabulary</dt>
        <dd>{whole(features)}</dd>
      </div>
      <div>
        <dt>
          Right on held-out texts: {accuracy.above} of {accuracy.below}
        </dt>
        <dd>{percent(Number(accuracy.value.decimal))}</dd>
      </div>
    </dl>
  );
}
