// The calls of `src/web/studio`, each with what it takes and what it gives.

import type { Choice, Panel, Passage, Row } from "../../scripts/engine.js";

export interface Calls {
  bundled: [{ language: string }, { world: string; kind: Kind; title: string }[]];
  copy: [{ world: string }, Files];
  /** `bytes` has a character for each byte. */
  decode: [{ bytes: string }, string];
  /** Gives the player's engine as an exported page holds it. */
  pack: [{ bytes: string }, string];
  main_file: [{ texts: Texts }, string | null];
  verdict: [{ files: Files; language: string; seconds?: number }, Findings | Figures];
  typed: [{ text: string }, Script];

  /** The calls below speak of the files of the last `check`. */
  check: [{ files: Files; isNew: boolean }, Checked];
  complete: [Cursor, { columns: { start: number; end: number }; items: Completion[] }];
  hover: [Cursor, { word: string; meaning: string; definition: [Location, string] | null } | null];
  name: [Cursor, Name | null];
  definitions: [Cursor, Location[]];
  references: [Cursor, Location[]];
  rename: [Cursor & { name: string }, { edits: Edit[]; warning: string | null }];
  outline: [object, Name[]];
  prose: [object, Location[]];
  add_exit: [{ way: Way; to: string }, Growth];
  add_room: [{ way: Way; name: string; description: string }, Growth];
  add_recipe: [{ from: string; file: string; text: string }, Growth];
  add_file: [{ file: string; text: string }, Growth];
  test: [{ text: string; accepts: boolean }, TestReport];
  export: [{ runtime: Record<"engine" | "script" | "scriptHash", string> }, string];

  /** And these of the last ones that had no errors. */
  play: [{ script: Script; view: { hasTrace: boolean; cell?: number } }, Played];
  menu: [{ key: string }, Choice[]];
  words: [{ before: string; partial: string }, string[]];
  origin: [{ step: number; said: string }, Location | null];
  record: [object, string];
  map: [{ language: string }, { drawing: string; rooms: Site[] } | null];
}

export type Kind = "adventure" | "ludo" | "tictactoe";
/** By path from the main file's folder. */
export type Texts = Readonly<Record<string, string>>;

/** Never changed in place, so an equal reference means equal files. */
export interface Files {
  readonly main: string;
  readonly texts: Texts;
}

/** Lines and columns count from 1, and columns are in code points. */
export interface Cursor {
  file: string;
  line: number;
  column: number;
}

export interface Location extends Cursor {
  end_line: number;
  end_column: number;
}

export interface Edit extends Location {
  text: string;
}

export interface Diagnostic extends Location {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string | null;
  fixes: { title: string; edits: Edit[] }[];
}

export interface World {
  kind: Kind;
  languages: string[];
  /** In each of them. */
  titles: string[];
}

export interface Checked {
  diagnostics: Diagnostic[];
  /** `null` if there are errors. */
  world: World | null;
}

export interface Completion {
  label: string;
  text: string;
  sort: string;
  description: string | null;
}

export interface Name {
  name: string;
  sort: string;
  location: Location;
}

export interface Way {
  from: string;
  direction: string;
  leadsBack: boolean;
}

export interface Growth {
  /** Only the files that are changed or new. */
  texts: Texts;
  room: string;
  direction: string;
}

export interface Site {
  id: string;
  name: string;
  location: Location | null;
  /** Each one's key, and the place among the sites of the room that it leads to. */
  exits: [string, number][];
  /** The directions in which it has no exit. */
  free: string[];
}

export interface Script {
  seed: string;
  language: string;
  lines: string[];
}

export interface Played {
  /** The first is the opening. */
  steps: Step[];
  /** The answers to lines that are no steps, such as `@show`. */
  aside: Passage[];
  /** Those that are. */
  lines: string[];
  /** The first step that the last edit has changed. */
  change: { step: number; before: string | null } | null;
  rows: Row[];
  panel: Panel;
  room: string | null;
  variables: { name: string; value: string }[];
  bag: string[];
}

export interface Step {
  passages: Passage[];
  trace: TraceEntry[];
}

export interface TraceEntry {
  subject: { rule: string } | { room: string } | { exit: { room: string; key: string } };
  fate:
    | "reached"
    | "used_up"
    | "ran_this_turn"
    | "game_over"
    | "action_refused"
    | { unmet: Reason[] }
    | { part_unmet: Reason[] }
    | { forestalled: string };
  location: Location | null;
}

export interface Reason {
  test: string;
  values: string[];
}

export interface TestReport {
  commands: number;
  failures: {
    complaint: { line: number; message: string; help: string | null };
    expected: string | null;
    actual: string | null;
  }[];
  updated: string | null;
}

export interface Findings {
  solution: Solution;
  /** How much was tried in the search for ways to get stuck. */
  coverage: "complete" | "all_but_fights" | "all_but_unshown" | "partial";
}

/** As `engine solve --json` prints it, but that a seed is text. */
export interface Solution {
  verdict: "winnable" | "sometimes" | "unwinnable" | "unknown";
  seed: string | null;
  walkthrough: string[];
  losing_seed: string | null;
  dead_ends: {
    commands: string[];
    seed: string;
    mistake: string;
    reason: string;
    location: Location | null;
  }[];
  reason: string | null;
  location: Location | null;
  endings: { id: string; reachable: boolean | null; reason: string | null }[];
}

export interface Figures {
  exact:
    | { lengths: { length: number; mean: number }[] }
    | { starter_wins: boolean; winning_cells: number[] };
  simulated: { games: number } & (
    | { lengths: { length: number; mean: number; exact: number }[] }
    | { matches: { starter: string; opponent: string; rate: number }[] }
  );
  /** An SVG document. */
  plot: string;
}
