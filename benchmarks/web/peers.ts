/** The JavaScript classifiers, each at its quickest. */
import bayes from "bayes";
import wink from "wink-naive-bayes-text-classifier";

type Rows = [label: string, text: string][];

// One pass of a simple pattern, which folds case as the other contestants do.
const words = (text: string): string[] => text.toLowerCase().match(/\w+/g) ?? [];

async function withBayes(train: Rows, test: Rows): Promise<(string | null)[]> {
  const classifier = bayes({ tokenizer: words });
  for (const [label, text] of train) await classifier.learn(text, label);
  const predicted = [];
  for (const [, text] of test) predicted.push(await classifier.categorize(text));
  return predicted;
}

// Given text, wink would tokenise it again for every class, so it is given tokens.
function withWink(train: Rows, test: Rows): string[] {
  const classifier = wink();
  for (const [label, text] of train) classifier.learn(words(text), label);
  classifier.consolidate();
  return test.map(([, text]) => classifier.predict(words(text)));
}

async function given(name: string): Promise<Rows> {
  const lines = (await (await fetch(name)).text()).split("\n").slice(0, -1);
  return lines.map((line) => [line.slice(0, line.indexOf("\t")), line.slice(line.indexOf("\t") + 1)]);
}

export async function trainAndClassify(name: "bayes" | "wink"): Promise<[number, (string | null)[]]> {
  const [train, test] = [await given("train"), await given("test")];
  const start = performance.now();
  const predicted = await (name === "bayes" ? withBayes : withWink)(train, test);
  return [(performance.now() - start) / 1000, predicted];
}
