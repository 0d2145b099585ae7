import { useState } from "preact/hooks";
import { useQuery } from "../../../state/query";
import { Answer } from "../../../widgets/Answer";
import { Segmented } from "../../../widgets/Segmented";
import { Bench, Controls, Prose, Rule, SlideNote, TryThis } from "../parts/blocks";
import { equation, m } from "../parts/formula";
import { Select, TextField } from "../parts/inputs";
import { type Material, MaterialEditor, WithExample } from "../parts/Material";
import type { LessonProps } from "../tracks";
import { Curves, type Fit } from "./LikelihoodCurves";

type Subject = "coin" | "class" | "word";

export function Likelihood({ track }: LessonProps) {
  const [subject, setSubject] = useState<Subject>("coin");
  const noun = track === "1" ? "topic" : "class";
  const choices = [
    ["coin", "A coin"],
    ["class", `A ${noun}`],
    ["word", "A word"],
  ] as const;
  return (
    <>
      <Prose>
        <p>
          A bent coin lands heads 5 times in 20. What is its probability of heads, {m`p`}? Any value could have given
          those flips, but some make them far more probable than others. How probable a value makes the data is its{" "}
          <em>likelihood</em>, {m`L(p)`}. We choose the value where that is largest.
        </p>
        <p>
          A {noun} is a coin too: a training text has it or not. So is a word. The same curve and the same four steps
          give every number in the model.
        </p>
      </Prose>
      <Bench title="Find the peak">
        <Segmented legend="Estimate the probability of" choices={choices} value={subject} onChange={setSubject} />
        {subject === "coin" ? (
          <Coin hasSlide={track === "2"} />
        ) : (
          <WithExample id={track === "1" ? "headlines" : "letters"}>
            {(material) => <Counted material={material} ofWord={subject === "word"} track={track} />}
          </WithExample>
        )}
      </Bench>
      <Rule says="The most likely value is always the relative frequency. Training is counting.">
        <div class="equations">
          {track === "1" ? equation`Pr(T) = {"documents on " T}/{"all documents"}` : equation`p_c = {‖T_c‖}/{‖T‖}`}
          {track === "1"
            ? equation`Pr(W_i = 1 | T) = {"those with word " i}/{"documents on " T}`
            : equation`p_{w c} = {n_{w c}}/{n_c}`}
        </div>
      </Rule>
      {track === "2" && (
        <Prose>
          <p>
            Here {m`T`} is the training set and {m`T_c`} its texts of class {m`c`}. Word {m`w`} occurs {m`n_{w c}`}{" "}
            times in those texts, which have {m`n_c`} words in all.
          </p>
        </Prose>
      )}
      <TryThis
        ideas={[
          "Flip ten times as often: 50 heads and 150 tails. The peak stays, but the curve narrows. More data, less doubt.",
          "Set the heads to 0. The estimate now says that heads can never happen. Would you believe that after 15 flips?",
        ]}
      />
    </>
  );
}

export function Coin({ hasSlide }: { hasSlide: boolean }) {
  const [hits, setHits] = useState("5");
  const [misses, setMisses] = useState("15");
  return (
    <>
      <Curves hits={hits} misses={misses} names={["heads", "tails"]}>
        <TextField narrow label="Heads" value={hits} onChange={setHits} />
        <TextField narrow label="Tails" value={misses} onChange={setMisses} />
      </Curves>
      {hasSlide && <MissingTail />}
    </>
  );
}

function MissingTail() {
  const [text, string] = [useBest("15"), useBest("14")];
  if (!text || !string) return null;
  return (
    <SlideNote>
      Its text says 15 tails, which gives {text.fraction?.join("/")}. Its string of flips has only 14, which would give{" "}
      {string.fraction?.join("/")}.
    </SlideNote>
  );
}

const useBest = (misses: string) => useQuery<Fit>("learn.likelihood", { hits: "5", misses, guess: "0" }).value?.best.p;

interface Observations {
  label: string;
  word: string;
  labels: string[];
  words: string[];
  hits: number;
  misses: number;
}

function Counted({ material, ofWord, track }: LessonProps & { material: Material; ofWord: boolean }) {
  const [label, setLabel] = useState<string | null>(null);
  const [word, setWord] = useState<string | null>(null);
  const query = useQuery<Observations>("learn.observations", { work: material.work, label, word, of_word: ofWord });
  const names = ({ label, word }: Observations): [string, string] => {
    if (!ofWord) return [`texts of ${label}`, "other texts"];
    return track === "1"
      ? [`${label} texts with “${word}”`, "without it"]
      : [`times “${word}” in ${label}`, "other words"];
  };
  return (
    <>
      <Answer query={query}>
        {(seen) => (
          <Curves hits={String(seen.hits)} misses={String(seen.misses)} names={names(seen)}>
            <Controls>
              <Select
                label={track === "1" ? "Topic" : "Class"}
                choices={seen.labels}
                value={seen.label}
                onChange={setLabel}
              />
              {ofWord && <Select label="Word" choices={seen.words} value={seen.word} onChange={setWord} />}
            </Controls>
          </Curves>
        )}
      </Answer>
      <MaterialEditor material={material} />
    </>
  );
}
