// Global types for the static site's JavaScript, which runs Unriddle's Python in web workers. Each
// such worker is an engine. `Answer`, a reply or a refusal, is declared in
// src/unriddle/web/types.d.ts.

/** A compressed archive of some of the engine's files. builder/packs.py makes them. */
interface Pack {
  /** Its address, relative to the site's root. */
  path: string;
  /** Its size, compressed. */
  bytes: number;
  /** Its SHA-256 digest, in the form that Subresource Integrity uses. */
  integrity: string;
  /** What to call it while it is being downloaded. */
  title: string;
}
/** The download of one pack. */
interface Transfer {
  pack: Pack;
  receivedBytes: number;
  /** Whether it has ended, in success or in failure. */
  done: boolean;
}
/** The content of each file in a pack, by its path. */
type Files = Map<string, Uint8Array<ArrayBuffer>>;
/** A reply that can be shown before any engine has started, under a key for its request. */
type CachedReply = [key: string, reply: object];

/** One of the page's requests, as a worker takes it. */
interface EngineRequest {
  /** The operation of the API, such as "play". */
  route: string;
  /** The body, as JSON. */
  request: string;
  /** This browser's random key, in hex. The secrets of random games are derived from it. */
  key: string;
}
/** A request that waits for an engine, with the means to settle its promise. */
interface Job {
  request: EngineRequest;
  signal: AbortSignal;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}
/** A worker's first message. */
interface StartMessage {
  /** The packs to start from. Pyodide's own comes first. */
  packs: Blob[];
  /** The paths of the files in each pack that may be sent later. */
  laterPacks: Record<string, string[]>;
  /** The memory of an earlier engine, just after its imports. Starting from it is faster. */
  snapshot?: Blob;
}
/** What a worker is sent: how to start, a request, or one more pack. */
type WorkerMessage = StartMessage | EngineRequest | { name: string; pack: Blob };
/** What a worker sends back for each message. */
interface Outcome {
  /**
   * - "ready": it has started, or has added a pack.
   * - "reply": `text` is the reply, as JSON.
   * - "refusal": the input was bad, and `text` says why.
   * - "needs": the request needs the pack that `text` names.
   * - "memory" and "stack": it ran out of one of these.
   * - "failure": anything else went wrong, and `text` says what.
   */
  kind: "ready" | "reply" | "refusal" | "needs" | "memory" | "stack" | "failure";
  text: string;
  /** The memory that the engine has taken. It comes with Python's answer to a request. */
  bytes?: number;
  /** The memory for later engines to start from. It comes with "ready", if this start had none. */
  snapshot?: Blob;
}
