// The build writes contents.js.

export const PACKS: Record<string, Pack>;
/** The packs that an engine starts from. */
export const FIRST: string[];
/** The files of each other pack. */
export const LATER: Record<string, string[]>;
/** The catalogue, and the empty boards. */
export const BOARDS: [route: string, body: object, reply: unknown][];
