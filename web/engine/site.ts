/** What the build knows. tools/site.py writes it into the page. Paths are relative to the site's root. */

export interface Example {
  id: string;
  title: string;
  question: string;
  file: string;
  credit: string;
  licence: string;
  source: string;
  samples: string[];
  documents: number;
  classes: number;
  settings?: Record<string, unknown>;
}

/** A wheel and its bytecode, under the name of the module that it provides. */
export interface Package {
  module: string;
  wheel: string;
  pycache: string;
}

export interface Site {
  examples: Example[];
  preview: unknown;
  /** nbcore's wheel. */
  wheel: string;
  notices: string;
  /** The whole lab as one HTML file; null when this page is that file. */
  singleFile: string | null;
  runtime: { worker: string; wasm: string; stdlib: string };
  /** nbcore first, then those that are installed on first use. */
  packages: Package[];
  sizes: Record<string, number>;
}

export const site: Site = JSON.parse(document.getElementById("site")?.textContent ?? "");
