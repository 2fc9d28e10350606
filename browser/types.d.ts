// The site's own shapes.

interface Pack {
  path: string;
  bytes: number;
  integrity: string;
  /** What to call it while it is on its way. */
  title: string;
}
interface Transfer {
  pack: Pack;
  received: number;
  done: boolean;
}
type Unpacked = Map<string, Uint8Array<ArrayBuffer>>;
type Foreseen = [key: string, reply: object];

/** `request` is the body as JSON, and `key` hides the secrets of random games. */
interface Question {
  route: string;
  request: string;
  key: string;
}
interface Job {
  question: Question;
  stopped: AbortSignal;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}
/** Pyodide's own pack comes first. */
interface Start {
  packs: Blob[];
  later: Record<string, string[]>;
  snapshot?: Blob;
}
/** What a worker is sent: how to start, a question, or one more pack. */
type Order = Start | Question | { name: string; pack: Blob };
/** `bytes` is the memory that the engine has taken. */
interface Outcome {
  kind: "ready" | "reply" | "refusal" | "needs" | "memory" | "stack" | "failure";
  text: string;
  bytes?: number;
  snapshot?: Blob;
}
