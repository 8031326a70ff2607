/** The way to Hestia, through Home Assistant's WebSocket. Every screen is handed one. */

import type { Overlays } from "./overlays";
import type { Hass, Link, Outcome, Topic } from "./types";
import { known, t } from "./words";

export const COMMAND = "hermes_conversation/household";

export interface Line {
  mine: boolean;
  text: string;
  outcome?: Outcome;
}

export const codeOf = (error: unknown) => (error as { code?: unknown } | null)?.code;

/** Return a sentence for a failure. A refusal comes with Hestia's own. */
export function explain(error: unknown): string {
  const code = String(codeOf(error));
  const own = ["refused", "invalid", "rate_limit_exceeded"].includes(code);
  return own ? (error as Error).message : (known(`error.${code}`) ?? t("error.unreachable"));
}

export class Hestia {
  link: Link = "connecting";
  /** The conversation on Today, and what is typed there, which outlast a change of screen. */
  lines: Line[] = [];
  draft = "";
  readonly listeners = new Set<(topics: Topic[]) => void>();
  private readonly chat = Math.random().toString(36).slice(2);

  constructor(
    readonly server: string,
    private readonly panel: { hass: Hass; overlays: Overlays; go(path: string): void },
  ) {}

  get hass() {
    return this.panel.hass;
  }

  get overlays() {
    return this.panel.overlays;
  }

  get admin() {
    return this.hass.user?.is_admin ?? false;
  }

  go(path: string) {
    this.panel.go(path);
  }

  /** Buttons have a conversation of their own, so that none waits for a model's answer. */
  call<T>(operation: string, fields: object = {}, chat = "buttons"): Promise<T> {
    return this.hass.callWS<T>({
      type: COMMAND,
      entry_id: this.server,
      operation,
      arguments: { ...fields, chat: `${this.chat}-${chat}` },
      language: this.hass.language,
    });
  }

  /** Make a change, put any question, and offer the undo. Returns false after a no. */
  async change(operation: string, fields: object): Promise<boolean> {
    let outcome = await this.call<Outcome>(operation, fields);
    while (outcome.yes_no) {
      const yes = await this.overlays.confirm(outcome.text ?? "");
      outcome = await this.call<Outcome>("answer", { yes });
      if (!yes) return false;
    }
    const { entry, undoable } = outcome;
    const undo = () => this.press("activity/undo", { entry });
    const offered = undoable && operation !== "activity/undo";
    this.overlays.toast(outcome.text || t("saved"), offered ? undo : undefined);
    return true;
  }

  /** Do as `change` does for a button, which has no form to show a failure in. */
  press(operation: string, fields: object): void {
    this.change(operation, fields).catch((error) => this.overlays.toast(explain(error)));
  }
}
