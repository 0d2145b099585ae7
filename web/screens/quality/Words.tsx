import { useState } from "preact/hooks";
import { significant } from "../../state/format";
import { preset } from "../../state/presentation";
import { useQuery } from "../../state/query";
import type { Work } from "../../state/work";
import { Answer } from "../../widgets/Answer";
import { Bar } from "../../widgets/colours";
import { asChoices, Segmented, Select } from "../../widgets/fields";
import { Vocabulary } from "./Vocabulary";

interface Word {
  word: string;
  count: string;
  value: number | null;
  share: number;
}

interface Leading {
  labels: string[];
  label: string;
  complement: boolean;
  probable: Word[];
  distinctive: Word[];
}

const LENGTHS = [
  [10, "10"],
  [30, "30"],
] as const;

export function Words({ work: { training, settings, model } }: { work: Work }) {
  const work = { training, settings, model };
  const [label, setLabel] = useState<string | null>(null);
  const [most, setMost] = useState<10 | 30>(preset.value ? 30 : 10);
  const query = useQuery("words.leading", { work, label, most });
  return (
    <Answer query={query}>
      {(leading) => (
        <div class="stack loose">
          <div class="row words-choices">
            <Select
              label="Words of the class"
              choices={asChoices(leading.labels)}
              value={label !== null && leading.labels.includes(label) ? label : leading.label}
              onChange={setLabel}
            />
            <Segmented label="How many" choices={LENGTHS} value={most} onChange={setMost} />
          </div>
          <div class="columns">
            <Bars
              title={leading.complement ? "Most frequent" : "Most probable"}
              about="Common words lead in every class, so they say little."
              heading={leading.complement ? "Count" : "P(word | class)"}
              label={leading.label}
              words={leading.probable}
              figure={({ value, count }) => (value === null ? count : significant(value))}
            />
            <Bars
              title="Most distinctive"
              about="Likelier in this class than in all the others together."
              heading="Times likelier"
              label={leading.label}
              words={leading.distinctive}
              figure={({ value }) => (value === null ? "only here" : `${significant(value)}×`)}
            />
          </div>
          <Vocabulary work={work} label={leading.label} />
        </div>
      )}
    </Answer>
  );
}

interface BarsProps {
  title: string;
  about: string;
  heading: string;
  label: string;
  words: Word[];
  figure: (word: Word) => string;
}

function Bars({ title, about, heading, label, words, figure }: BarsProps) {
  return (
    <section class="stack tight">
      <h2 class="words-title">{title}</h2>
      <p class="hint">{words.length ? about : "This class has no such words."}</p>
      {words.length > 0 && (
        <table class="words-bars" aria-label={title}>
          <thead>
            <tr>
              <th scope="col">Word</th>
              <th scope="col" class="number">
                {heading}
              </th>
            </tr>
          </thead>
          <tbody>
            {words.map((word) => (
              <tr key={word.word}>
                <th scope="row">
                  <bdi>{word.word}</bdi>
                </th>
                <td>
                  <div>
                    <Bar share={word.share} label={label} />
                    <span class="number">{figure(word)}</span>
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
