/** The messages between the page and the worker. */

export interface Progress {
  stage: string;
  done: number;
  total: number;
  partial: unknown;
}

export interface Wheel {
  name: string;
  content: Blob;
  pycache: Blob;
}

export type Order =
  | { kind: "boot"; wasm: Blob; stdlib: Blob; nbcore: Wheel }
  | { kind: "install"; wheel: Wheel }
  | { kind: "put"; file: string; content: Blob }
  | { kind: "drop"; file: string }
  | { kind: "start"; id: number; request: string }
  | { kind: "cancel"; id: number };

/** What one step of a request gives. All but progress end it. */
export type Reply = { progress: Progress } | { result: unknown } | { error: string } | { needs: string };

export type Report =
  | { kind: "alive"; lock: string }
  | { kind: "ready" }
  | { kind: "reply"; id: number; reply: Reply }
  | { kind: "died"; reason: string };
