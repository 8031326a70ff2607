/** What the page uses of Home Assistant's `hass`, and what `/v1/household/…` returns. */

export interface Hass {
  language: string;
  locale: { time_format: string; time_zone: string; first_weekday: string };
  config: { time_zone: string };
  user?: { is_admin: boolean };
  dockedSidebar?: string;
  states: Record<string, { attributes: { friendly_name?: string } }>;
  callWS<T>(message: object): Promise<T>;
  connection: {
    subscribeMessage<T>(
      listener: (event: T) => void,
      message: object,
      options: object,
    ): Promise<() => unknown>;
    addEventListener(event: "ready", listener: () => void): void;
    removeEventListener(event: "ready", listener: () => void): void;
  };
}

export type Link = "connecting" | "live" | "down" | "refused" | "too_old";
export type Topic = "wakes" | "watches" | "activity" | "health";

export interface News {
  servers: { id: string; title: string; link: Link }[];
  changed: Record<string, Topic[]>;
}

export interface Outcome {
  text?: string;
  asks?: boolean;
  yes_no?: boolean;
  secret?: boolean;
  entry?: number | null;
  undoable?: boolean;
}

export interface Preview {
  would: "act" | "answer" | "ask" | "refuse" | "use_model";
  text: string;
  details?: Record<string, string | string[]>;
}

export interface Place {
  key: string;
  name: string;
}

export interface Owned {
  owner: string | null;
  shared: boolean;
}

export interface Wake extends Owned {
  id: string;
  version: string;
  kind: "reminder" | "alarm" | "timer" | "action" | "note" | "request";
  title: string;
  text: string;
  at: number | null;
  when: { time: string; date?: string; weekdays: number[] } | null;
  repeat: string | null;
  skips: boolean;
  length_s: number;
  paused_s: number | null;
  ringing: boolean;
  fixed: boolean;
  place: Place;
  private: boolean;
  error: string | null;
}

export interface Wakes {
  now: number;
  wakes: Wake[];
  rang: Wake[];
  places: Place[];
}

export interface Watch extends Owned {
  id: string;
  version: string;
  summary: string;
  paused: boolean;
  private: boolean;
  vital: boolean;
  alerts: boolean;
  place: Place;
  lost: string[];
  fields: { note?: string; standing?: boolean; minutes?: number; above?: number; below?: number };
}

export interface Routine extends Owned {
  name: string;
  version: string;
  steps: string[];
}

export interface Attention {
  problems: { kind: string; detail: string | null }[];
  missed: { title: string; at: number }[];
}

export interface Receipt {
  name: string;
  status:
    "already_so" | "changed" | "under_way" | "sent" | "not_confirmed" | "unavailable" | "refused";
  detail: string | null;
  before: string | null;
  after: string | null;
}

export interface Entry {
  id: number;
  at: number;
  channel: string;
  who: string | null;
  place: string | null;
  private: boolean;
  asked: string;
  reply: string;
  receipts: Receipt[];
  model: string | null;
  elapsed_ms: number | null;
  failed: boolean;
  undo: boolean;
}

export interface Fact {
  id: string;
  text: string;
  shared: boolean;
  outside: boolean;
}

export interface Phrase {
  said: string;
  meant: string;
  version: string;
}

export interface Device {
  entity_id: string;
  name: string;
  area: string | null;
}

export interface Guide {
  examples: { topic: string; text: string }[];
  declined: { at: number; text: string }[];
  unexposed: Device[];
  collisions: Device[][];
}

export interface Model {
  entry: string | null;
  name: string;
  url: string;
  local: boolean;
  has_key: boolean;
  problem: string | null;
}

export interface Settings {
  version: string;
  models: Model[];
  providers: Record<string, string>;
  rules: Record<"denylist" | "sensitive" | "cloud_cameras", string[]> & { confirm: string };
  guarded: string[];
}

export interface Verdict {
  ok: boolean;
  text: string;
}

interface Tally {
  count: number;
  latency_ms: { p50?: number };
  prompt_tokens: number;
  completion_tokens: number;
}

export interface Day {
  day: string;
  turns: number;
  without_model: Tally;
  with_model: Tally;
  not_understood: Tally;
}

export interface ImportPlan {
  version: string;
  name: string;
  author: string;
  signer: string | null;
  known: boolean;
  writes: { path: string; summary: string; change: "create" | "replace" | "merge" | "none" }[];
  servers: string[];
  routines: string[];
  paused: string[];
  warnings: string[];
  credentials: { ref: string; label: string; required: boolean; stored: boolean }[];
}
