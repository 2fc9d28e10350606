// The types of contents.js, which builder/site.py writes for each build of the static site.

/** Every pack, by its name. */
export const PACKS: Record<string, Pack>;
/** The names of the packs that an engine starts from. */
export const STARTUP_PACKS: string[];
/** The paths of the files in each of the other packs. */
export const LATER_PACKS: Record<string, string[]>;
/** The replies that the build recorded: the catalogue, and the empty boards. */
export const RECORDED_REPLIES: [route: string, body: object, reply: unknown][];
