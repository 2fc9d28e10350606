// The server's replies, as /api/v1/openapi.json describes them, and the page's own shapes.

type Child = Node | string | number | false | null | undefined | Child[];
type Mark = "absent" | "misplaced" | "exact";
type Digits = Record<string, number>;

interface ClueShown {
  clue: string;
  marks: Mark[] | null;
  exact: number;
  misplaced: number;
  said: string;
}
interface Row extends ClueShown {
  guess: string;
  symbols: string[];
  spoken: string;
}
interface Key {
  symbol: string;
  label: string;
  name: string;
  mark: Mark | null;
  color: string | null;
  ink: string | null;
}
interface Board {
  game: string;
  title: string;
  style: "tiles" | "pegs" | "bulls" | "bagels";
  length: number;
  mode: string;
  code_noun: string;
  symbol_noun: string;
  separator: string;
  max_guesses: number | null;
  guesses_left: number | null;
  rows: Row[];
  keyboard: Key[][];
  status: "playing" | "won" | "lost" | "gave-up";
  secret: string | null;
  share: string | null;
  messages: string[];
}
interface Option {
  name: string;
  kind: "number" | "choice" | "text" | "words";
  help: string;
  default: number | string | null;
  low: number;
  high: number;
  choices: string[];
}
interface Catalogue {
  games: { name: string; title: string; summary: string; options: Option[] }[];
  strategies: string[];
  puzzles: [string, number][];
  list_bytes: number;
}
interface Played {
  host: string;
  options: Record<string, number | string>;
  view: Board;
  own_lists: boolean;
  why: string[];
  challenge: string | null;
  notices: string[];
}
interface Repair {
  changes: { row: number; clue: string }[];
  text: string;
}
interface Advice {
  view: Board;
  status: "guessing" | "solved" | "contradiction";
  suggestions: { guess: string; expected_left: number; worst: number; could_win: boolean }[];
  candidates: { code: string; chance: number }[];
  sampled: boolean;
  diagnosis: { repairs: Repair[]; unlisted: string[]; checked: string | null } | null;
  provisional: boolean;
  notices: string[];
}
interface Branch extends ClueShown {
  wins: boolean;
  size: number;
  chance: number;
}
interface Fork {
  guess: string;
  label: string;
  secrets: number;
  parts: number;
  branches: Branch[];
  sampled: boolean;
}
interface Turn {
  guess: string;
  clue: string;
  before: number;
  after: number;
  counted: boolean;
  ignored: string[];
  luck: number | null;
  guesses_lost: number;
  exact: boolean;
}
interface Judgement {
  view: Board;
  engine_view: Board;
  turns: { turn: Turn; played: Fork; engine: Fork }[];
  luck: number | null;
  guesses_lost: number;
  exact: boolean;
  notices: string[];
}
interface Spread {
  games: number;
  goal: number;
  most: number;
  secrets: number;
  common_only: boolean;
  distribution: Record<string, number>;
  mean: number | null;
  margin: number | null;
  cursor: object | null;
}
interface Layout {
  letters: string[];
  max_digit: number;
  columns: boolean;
  lines: { sign: string; text: string }[];
}
interface Routes {
  games: Catalogue;
  setup: { view: Board; notices: string[] };
  play: Played;
  "play/hint": { step: number; text: string; guess: string | null };
  challenge: { code: string };
  board: Board;
  paste: Board;
  solve: Advice;
  "solve/quick": Advice;
  review: Judgement;
  "strategy/node": { view: Board; fork: Fork | null };
  "strategy/spread": Spread;
  "alphametic/layout": Layout;
  "alphametic/solve": { solutions: Digits[]; complete: boolean; reason: string | null };
  "alphametic/check": { status: string; text: string; letters: string[] };
  "alphametic/hint": { text: string; letter: string | null; digit: number | null };
  "alphametic/explain": {
    steps: { kind: string; text: string; case: Digits; known: Digits; columns: number[] }[];
    summary: string;
  };
}

interface Setup {
  game: string;
  options: Record<string, number | string>;
  /** For each option that takes words: the file's name, and where the browser keeps it. */
  lists: Record<string, { name: string; id: string }>;
}
interface Move {
  guess: string;
  clue: string;
}
/** A move whose clue is tapped in: a mark for each tile, or for each hole for a key peg. */
interface Entry {
  guess: string;
  marks: Mark[];
}
interface View {
  draw(): Child;
  /** Asks the server for all that the sheet shows. */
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
  open(screen: object): View;
}
