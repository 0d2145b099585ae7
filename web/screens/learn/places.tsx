/** The places within Learn, and links to them and out to the lab. */
import type { ComponentChildren } from "preact";
import { isWork, toFragment } from "../../state/link";
import { href, route } from "../../state/route";

/** Lecture 1 is Waterloo's, on the Bernoulli model; lecture 2 is Freiburg's, on the multinomial. */
export const TRACK_NUMBERS = ["1", "2"] as const;
export type Track = (typeof TRACK_NUMBERS)[number];

/** A lesson writes its formulas in its track's notation. */
export interface LessonProps {
  track: Track;
}

export const TRACKS: Record<Track, { title: string; about: string; source: string; lessons: readonly string[] }> = {
  1: {
    title: "The Bernoulli model",
    about: "Words as coins: a Bayesian network, inference, and learning by maximum likelihood.",
    source: "P. Poupart, CS886 lecture 5, University of Waterloo, 2013",
    lessons: ["classification", "stories", "network", "likelihood", "zeros", "naive", "reading"],
  },
  2: {
    title: "The multinomial model",
    about: "Words as rolls of a die: from Bayes' theorem to a classifier that works, and how to test it.",
    source: "H. Bast, Information Retrieval lecture 10, University of Freiburg, 2014",
    lessons: [
      "classification",
      "stories",
      "bayes",
      "likelihood",
      "letters",
      "zeros",
      "underflow",
      "features",
      "precision",
      "naive",
      "reading",
    ],
  },
};

const NOWHERE = { track: null, lesson: null, case: null, practice: null, sheet: null, each: null };

export type Place = Partial<Record<keyof typeof NOWHERE | "seed", string>>;

/** The address of a place within Learn. With nothing named, that is its contents. */
export const at = (place: Place): string => href({ tab: "learn", ...NOWHERE, ...place });

/** Leads to the Data tab with a preset's settings in place of the current ones. The data stays. */
export function PresetLink({ id, children }: { id: string; children: ComponentChildren }) {
  const kept = [...route.value].filter((pair) => pair[0] === "example" || (!isWork(pair) && pair[0] !== "tab"));
  return <a href={`#${toFragment([["tab", "data"], ...kept, ["preset", id]])}`}>{children}</a>;
}
