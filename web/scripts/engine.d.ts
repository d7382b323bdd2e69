// What `src/web` offers the page. The methods of `Page` answer in JSON, of the types below.

/** The scripts share one scope with the bindings, so it must be imported under this name. */
export default function __wbg_init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

export class Page {
  /** Loads the world. Without storage, `save` says that it keeps nothing. */
  static open(bundle: string, hasStorage: boolean): Page;
  world_id(): string;
  /** What tells this world's entries in the site's storage from those of others with its id. */
  place(): string;
  /** Whether a `Screen.memory` that was stored under the bare id is of this world. */
  is_own(memory: string): boolean;
  /** Takes a `Start`, and gives a `Screen`, as do the next seven. */
  start(start: string): string;
  send(line: string): string;
  /** Makes the move for which a panel `waits`. */
  proceed(): string;
  look_at(cell: number): string;
  speak(language: string): string;
  restart(seed: string): string;
  load(save: string): string;
  /** Goes on from a `Screen.memory`. If it cannot, the screen has no `replacesGame`. */
  recall(memory: string): string;
  /** The game as a save that the terminal reads too. */
  save_file(): string | undefined;
  /** The `Choice`s of a menu. */
  menu(key: string): string;
  /** The words that could finish `partial`. */
  completions(before: string, partial: string): string[];
}

export interface Start {
  /** The seed, if a new game has to begin. */
  seed: string;
  languageOfLink: string | null;
  languageOfPlayer: string | null;
  languagesOfBrowser: readonly string[];
  /** `Screen.memory` of the game to go on with. */
  memory: string | null;
}

export interface Screen {
  language: string;
  languages: string[];
  title: string;
  labels: Record<string, string>;
  /** Whether `passages` begin a new story. */
  isNewStory: boolean;
  /** Whether another game has taken the place of the one that was being played. */
  replacesGame: boolean;
  /** Whether the player asked to undo, and this game has no step to take back. */
  findsNothingToUndo: boolean;
  passages: Passage[];
  /** What went wrong, apart from the story. */
  notice: string | null;
  /** `null` in a game that takes no typing. */
  prompt: { label: string; button: string; takesCommands: boolean } | null;
  rows: Row[];
  /** The commands of the page's own menu. */
  menu: Choice[];
  panel: Panel;
  /** How a game that is over came out. */
  result: string | null;
  /** How far the game has come. With none, there is nothing to lose. */
  steps: number;
  hasSaves: boolean;
  /** `null` until there is a game to keep. */
  memory: string | null;
}

export interface Passage {
  command: string | null;
  language: string;
  isOpening: boolean;
  paragraphs: (Line | Fight)[][];
}

export type Stretch = [text: string, isItalic: boolean, isBold: boolean];

export interface Line {
  style: string;
  text: string;
  /** The same text, if any of it has emphasis. */
  stretches?: Stretch[];
  /** How full a bar of health is, from 0 to 100. */
  percent: number | null;
}

export interface Fight {
  /** What stands for `folded` until it is opened. */
  summary: string;
  folded: Line[][];
  shown: Line[][];
}

export interface Row {
  name: string;
  choices: Choice[];
}

/** A button. */
export interface Choice {
  label: string;
  note: string | null;
  look: string;
  /** Whether it is meant to be pressed many times in a row. */
  repeats: boolean;
  /** What to ask before it acts. */
  question: string | null;
  press:
    | { does: "send" | "open"; with: string }
    | { does: "lookAt"; with: number }
    | { does: "newGame" | "playOn" };
}

export type Panel = { kind: "none" } | AdventurePanel | TicTacToePanel | LudoPanel;

export interface AdventurePanel {
  kind: "adventure";
  sheet: { name: string; value: string; percent: number | null }[];
  bag: Choice[];
  /** An SVG document. */
  map: string;
}

export interface TicTacToePanel {
  kind: "tictactoe";
  status: string;
  /** The cells in view, which on a long board are not all. */
  cells: Cell[];
  /** Whether the computer is to move. */
  waits: boolean;
}

export interface Cell {
  number: number;
  label: string;
  mark: "user" | "computer" | "given" | null;
  isLatest: boolean;
  isWinning: boolean;
  isPlayable: boolean;
}

export interface LudoPanel {
  kind: "ludo";
  status: string;
  fields: { label: string; hasPiece: boolean }[];
}
