import { PresetPicker } from "../../panels/PresetPicker";
import { ShareLink } from "../../panels/ShareLink";
import { present, presenting } from "../../state/presentation";
import { Answer } from "../../widgets/Answer";
import { Button } from "../../widgets/buttons";
import { Fold } from "../../widgets/Fold";
import { FIGURE_CASES } from "./Case";
import { LessonList } from "./LessonPage";
import { useExamples } from "./parts/Material";
import { at, PresetLink, TRACK_NUMBERS, TRACKS } from "./places";

export function Contents({ problem }: { problem?: string }) {
  return (
    <>
      <header class="stack tight">
        <h1>Learn Naive Bayes</h1>
        <p class="lesson-idea">
          Two lectures on text and two lessons on tables, one idea at a time. Every figure is live, and none touches
          your own data.
        </p>
      </header>
      {problem && (
        <p class="note warning" role="status">
          {problem}
        </p>
      )}
      <div class="columns tracks">
        {TRACK_NUMBERS.map((track) => (
          <section key={track} class="card">
            <p class="lesson-place">{TRACKS[track].name}</p>
            <h2>{TRACKS[track].title}</h2>
            <p>{TRACKS[track].about}</p>
            <LessonList track={track} />
            <a class="start-link" href={at({ track })}>
              {TRACKS[track].start}
            </a>
            <p class="hint">After {TRACKS[track].source}.</p>
          </section>
        ))}
      </div>
      <Cases />
      <div class="columns">
        <section class="stack tight learn-section">
          <h2>Practice</h2>
          <p>Fresh exercises, small enough to do by hand, checked one step at a time.</p>
          <p>
            <a href={at({ practice: "multinomial" })}>Start an exercise</a> ·{" "}
            <a href={at({ sheet: "multinomial,bernoulli" })}>Print a sheet with its key</a>
          </p>
        </section>
        <section class="stack learn-section">
          <h2>For the teacher</h2>
          <p class="row">
            <Button onClick={() => present(!presenting.value)}>
              {presenting.value ? "Back to normal type" : "Present in large type"}
            </Button>
            <span class="hint">← and → turn the lessons.</span>
          </p>
          <PresetPicker />
          <Fold title="Make a link for your students">
            <ShareLink />
          </Fold>
        </section>
      </div>
    </>
  );
}

function Cases() {
  return (
    <section class="stack learn-section">
      <h2>Worked examples</h2>
      <Answer query={useExamples()}>
        {(examples) => {
          const all = [...examples, ...FIGURE_CASES].filter(({ source }) => source);
          return (
            <div class="cases">
              {[...new Set(all.map(({ source }) => source))].map((source) => (
                <div key={source}>
                  <h3 class="case-source">{source}</h3>
                  <div class="row case-links">
                    {all
                      .filter((each) => each.source === source)
                      .map(({ id, title }) => (
                        <a key={id} href={at({ case: id })}>
                          {title}
                        </a>
                      ))}
                  </div>
                </div>
              ))}
              <div>
                <h3 class="case-source">Published results: the settings, for your own copy of the corpus</h3>
                <div class="row case-links">
                  <PresetLink id="sklearn">20 Newsgroups, as scikit-learn</PresetLink>
                  <PresetLink id="wang-manning">Film reviews, as Wang and Manning</PresetLink>
                </div>
              </div>
            </div>
          );
        }}
      </Answer>
    </section>
  );
}
