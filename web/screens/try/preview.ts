import { site } from "../../engine/site";
import type { Verdict } from "../../widgets/Verdict";

/** The reply of `overview.data`. */
export interface Overview {
  labels: string[];
  rows: number;
  labelled: number;
  unlabelled: number;
  labelName: string | null;
  textNames: string[];
  /** Whether the columns have names of their own. */
  named: boolean;
  samples: string[];
}

/** The first example's answers, from tools/preview.py: a verdict for each of its samples. */
export const preview = site.preview as { overview: Overview; settings: string; verdicts: Verdict[] };
