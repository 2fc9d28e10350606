// The types of contents.js, which builder/site.py writes for each build of the static site.
//
// That site runs Unriddle's Python in web workers, called engines. A pack is a compressed archive
// of files for them, which is downloaded as one. types.d.ts declares `Pack`.

/** Every pack, by its name. */
export const PACKS: Record<string, Pack>;
/** The names of the packs that an engine starts from. */
export const STARTUP_PACKS: string[];
/** The paths of the files in each of the other packs, which are fetched only when needed. */
export const LATER_PACKS: Record<string, string[]>;
/**
 * Requests with the replies that the build recorded, such as the list of games and their empty
 * boards. They let the page draw itself before an engine has started.
 */
export const RECORDED_REPLIES: [route: string, body: object, reply: unknown][];
