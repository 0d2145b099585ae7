declare module "bayes" {
  export default function bayes(options: { tokenizer(text: string): string[] }): {
    learn(text: string, label: string): Promise<unknown>;
    categorize(text: string): Promise<string | null>;
  };
}

declare module "wink-naive-bayes-text-classifier" {
  export default function wink(): {
    learn(tokens: string[], label: string): void;
    consolidate(): void;
    predict(tokens: string[]): string;
  };
}
