// The page's own shapes, and names for the replies whose types scripts/make_types.py generates.

type Routes = import("./replies").Routes;
type Catalogue = Routes["games"];
type Played = Routes["play"];
type Board = Routes["board"];
type Advice = Routes["solve"];
type Judgement = Routes["review"];
type Spread = Routes["strategy/spread"];
type Layout = Routes["alphametic/layout"];
type Option = import("./replies").Option;
type Repair = import("./replies").Repair;
type Key = import("./replies").Key;
type Row = import("./replies").Row;
type Writing = import("./replies").Writing;
type Fork = import("./replies").Fork;
type Branch = import("./replies").Branch;
type Turn = import("./replies").Turn;

type Child = Node | string | number | false | null | undefined | Child[];
type Mark = NonNullable<Row["marks"]>[number];
type ClueShown = Pick<Row, "clue" | "marks" | "exact" | "misplaced" | "said">;
type Digits = Record<string, number>;

type Answer = { reply?: unknown; refusal?: string };
/** It throws where another try may succeed. */
type Backend = (route: string, body: object | undefined, stopped: AbortSignal) => Promise<Answer>;

interface Setup {
  game: string;
  options: Record<string, number | string>;
  /** For each option that takes words: the file's name, and where the browser keeps it. */
  lists: Record<string, List>;
}
interface List {
  name: string;
  id: string;
}
/** A setup that the engine has accepted. */
type Choice = Routes["setup"] & { setup: Setup };
interface Move {
  guess: string;
  clue?: string;
}
/** A move being entered: a mark for each tile or key hole, or else a clue picked from a list. */
interface Entry {
  guess: string;
  marks: Mark[];
  clue?: string;
  choices?: string[];
  /** On several boards, the clues are here. */
  boards?: Entry[];
  /** A new row waits for its clue, and is then tapped in until the player moves on. */
  stage?: "waiting" | "tapping";
}
interface Editing {
  entries: Entry[];
  draft: string[];
  /** The row whose guess the draft will replace. */
  editing: number | null;
  /** The draft of the next guess, while a row is edited. */
  aside: string[];
  /** The entries before each step, for Undo. */
  past: Entry[][];
}
type Update = (changes: Partial<Editing>) => void;
interface View {
  draw(): Child;
  /** Asks the engine for all that the sheet shows. */
  refresh(): unknown;
  key?(event: KeyboardEvent): void;
  paste?(event: ClipboardEvent): void;
}
interface WidgetState {
  view: Board;
  error: string | null;
  /** The guess that `error` refused, to put back in the box. */
  refused: string | null;
  hint: string | null;
  sliders: { name: string; label: string; low: number; high: number; value: number }[];
  advice: Advice | null;
  /** The rows that wait for their clues, and the guess that the kernel was asked to read. */
  waiting?: number[];
  read?: Row;
}
interface WidgetModel {
  get(name: "state"): WidgetState;
  get(name: "kind"): "play" | "assist";
  send(message: object): void;
  on(event: string, callback: () => void): void;
  off(event: string, callback: () => void): void;
}
interface ViewModule {
  title: string;
  blank(setup: Setup): object;
  begun(data: object): boolean;
  /** Equal, and not empty, for sheets that are one game. */
  puzzle?(data: object): string;
  open(screen: object): View;
}
