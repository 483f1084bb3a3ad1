// The requests that `web/engine` answers.

import type { Experiment, Move, Rules, Sitting } from "../data/schemas";

export type Seating = Pick<Sitting, "rules" | "people" | "computer" | "seed">;

export interface Moment {
  seating: Seating;
  moves: Move[];
}

interface Requests {
  games: [object, Listing[]];
  describe: [{ rules: Rules }, Description];
  with_list: [{ rules: Rules; key: string; items: Group[] }, string];
  view: [Moment, View];
  advice: [Moment, Advice];
  grades: [Moment, Grades];
  report: [{ experiment: Experiment }, Report];
  pictures: [{ experiment: Experiment }, Pictures];
  csv: [{ experiment: Experiment }, string];
  decode: [{ bytes: Uint8Array }, string];
}

export type Ask = keyof Requests;
export type Request<A extends Ask = Ask> = { ask: A } & Requests[A][0];
export type Answer<A extends Ask> = Requests[A][1];

export interface Failure {
  message: string;
  file?: string | null;
  line?: number | null;
}

export interface Progress {
  task: string;
  share?: number;
}

/** From the worker. After a crash, or once its memory has grown large, it is `spent`. */
export type Reply = { progress: Progress } | ({ spent: boolean } & ({ answer: unknown } | { failure: Failure }));

export interface Listing {
  name: string;
  title: string;
  about: string;
  family: string;
}

export interface Setting {
  key: string;
  help: string;
  words: string[] | null;
  limits: string | null;
  value: string;
}

/** Dice that may be set aside for points. */
export interface Group {
  with: string | number;
  points: string | number;
}

export interface Description {
  title: string;
  about: string;
  family: string;
  settings: Setting[];
  words: string[];
  faces: string[];
  lists: {
    keep?: Group[];
    faces?: (string | number | { name: string | number; points?: number })[];
    throws?: { with?: string | number; total?: number; then?: string; points?: number; times?: number }[];
    strikes?: { face: string | number; limit: number };
  };
  file: string;
  /** The numbers that can play, or null in a family where each player has a board. */
  players: number[] | null;
  seconds_to_solve: number | null;
  strategies: { name: string; about: string; text: string | null }[];
  function: string;
  warnings: string[];
}

export interface CardLine {
  name: string;
  is_upper: boolean;
  points: number | null;
}

export type Board =
  | { kind: "tiles"; open: boolean[] }
  | {
      kind: "race";
      start: number;
      goal: number;
      total: number;
      dice: number;
      strikes: number | null;
      is_reply: boolean;
    }
  | { kind: "card"; boxes: CardLine[]; sums: CardLine[]; rolls_left: number };

export interface Offer {
  verb: "roll" | "hold" | "keep" | "take" | "throw" | "fill";
  words: string;
  choice: string;
  pieces: string[];
  points: number | null;
}

export interface GameEvent {
  event: "throw" | "choice" | "end";
  dice?: (string | number)[];
  effect?: "bust" | "wipe";
  choice?: string;
  points?: number;
  total?: number;
  score?: number;
}

export interface Scene {
  scores: number[];
  mover: number;
  turn: number;
  dice: string[];
  to_throw: number | null;
  offers: Offer[];
  board: Board;
  events: GameEvent[];
}

export interface Frame {
  seat: number;
  scores: number[];
  /** How many moves came before it. */
  moves: number;
  scene: Scene;
}

export interface View {
  frames: Frame[];
  boards: Scene[];
  people: boolean[];
  winners: number[] | null;
}

export type Measure = "win_rate" | "mean_score" | "mean_turns";

export interface Rated {
  choice: string;
  then: string | null;
  value: number;
  shown: string;
  cost: string | null;
}

export interface Advice {
  measure: Measure;
  choices: Rated[];
  caveat: string | null;
}

export interface Grade {
  seat: number;
  choices: number;
  mistakes: number;
  cost: string;
  worst: { situation: string; made: string; best: string; cost: string }[];
  account: { par: string; steps: { name: string; shown: string; gain: number }[]; result: string } | null;
}

export interface Grades {
  measure: Measure;
  grades: Grade[];
  caveat: string | null;
}

export type Block =
  | { kind: "heading"; title: string; rules: string }
  | { kind: "table"; caption: string | null; columns: { name: string; is_text: boolean }[]; rows: string[][] }
  | { kind: "paragraph" | "note"; text: string }
  | { kind: "section"; title: string; paragraphs: string[] }
  | { kind: "verdict"; paragraphs: string[] }
  | { kind: "list"; title: string; items: { text: string; detail: string | null }[] }
  | { kind: "command"; purpose: string; line: string }
  | { kind: "histogram" };

export interface Report {
  blocks: Block[];
  notices: { text: string; is_warning: boolean }[];
  json: string;
  command: string;
  files: { name: string; text: string }[];
  script: string | null;
}

export interface Pictures {
  wide: string;
  narrow: string;
}
