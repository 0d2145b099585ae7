import type { FunctionComponent } from "preact";
import type { LessonProps } from "../places";
import { Bayes } from "./Bayes";
import { Categories } from "./Categories";
import { Classification } from "./Classification";
import { Features } from "./Features";
import { Letters } from "./Letters";
import { Likelihood } from "./Likelihood";
import { Naive } from "./Naive";
import { Network } from "./Network";
import { Numbers } from "./Numbers";
import { Precision } from "./Precision";
import { Reading } from "./Reading";
import { Stories } from "./Stories";
import { Underflow } from "./Underflow";
import { Zeros } from "./Zeros";

/** Each lesson's title, and its one idea. */
export const LESSONS: Record<string, { title: string; idea: string; Body: FunctionComponent<LessonProps> }> = {
  classification: {
    title: "What classification is",
    idea: "Learn from labelled texts, then label new ones.",
    Body: Classification,
  },
  stories: { title: "The generative story", idea: "Pretend that texts are written by chance.", Body: Stories },
  bayes: { title: "Bayes' theorem", idea: "To know something is to shrink the world.", Body: Bayes },
  network: {
    title: "The Bayesian network",
    idea: "A few small tables hold the probability of every document.",
    Body: Network,
  },
  likelihood: {
    title: "Maximum likelihood",
    idea: "Choose the value that makes the data most probable.",
    Body: Likelihood,
  },
  letters: { title: "From counts to a prediction", idea: "Count, multiply, and divide by the sum.", Body: Letters },
  zeros: { title: "Zero counts and smoothing", idea: "Never seen is not the same as impossible.", Body: Zeros },
  underflow: { title: "Underflow", idea: "Long products vanish. Sums of logarithms don't.", Body: Underflow },
  features: {
    title: "Feature design and selection",
    idea: "The model sees only what you choose to count.",
    Body: Features,
  },
  precision: {
    title: "Precision, recall and F",
    idea: "There are two ways to be wrong, so measure both.",
    Body: Precision,
  },
  naive: { title: "Why “naive”?", idea: "Evidence that comes twice is counted twice.", Body: Naive },
  categories: { title: "Categories", idea: "Count each column, then multiply the fractions.", Body: Categories },
  numbers: { title: "Numbers", idea: "Where you can't count, read the height of a bell curve.", Body: Numbers },
  reading: { title: "Further reading", idea: "Where to go from here.", Body: Reading },
};
