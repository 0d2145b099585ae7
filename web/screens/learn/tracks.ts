/** Lecture 1 is Waterloo's, on the Bernoulli model; lecture 2 is Freiburg's, on the multinomial. */
export type Track = "1" | "2";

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
