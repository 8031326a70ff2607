import {
  mdiAlertCircleOutline,
  mdiCheck,
  mdiClockOutline,
  mdiCreationOutline,
  mdiEraser,
  mdiGestureTap,
  mdiLockOutline,
  mdiMessageTextOutline,
  mdiUndo,
} from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { button, card, dotted, hint, icon, iconButton, list, menu, row, search } from "../parts";
import { Screen } from "../screen";
import type { Entry, Receipt, Topic } from "../types";
import { capital, clock, day, elapsed, known, t } from "../words";

const PAGE = 30;
const MAX_SHOWN = 990;
const FILTERS = ["all", "mine", "changes", "problems", "model"] as const;
const FAILED = ["not_confirmed", "unavailable", "refused"];

interface Data {
  entries: Entry[];
  more: boolean;
}

function receipt({ name, status, before, after }: Receipt) {
  const failed = FAILED.includes(status);
  const moved = status === "changed" && before && after;
  const outcome = moved
    ? before === after
      ? after
      : `${before} → ${after}`
    : t(`status.${status}`);
  return html`<span class="receipt ${failed ? "bad" : "good"}"
    >${icon(failed ? mdiAlertCircleOutline : mdiCheck)}<span>${name}: ${outcome}</span></span
  >`;
}

function look(entry: Entry): [icon: string, title: string] {
  const title = capital(entry.asked);
  if (entry.channel === "unattended") return [mdiClockOutline, title || t("activity.unattended")];
  if (entry.private) return [mdiLockOutline, t("activity.private")];
  if (!title) return [mdiGestureTap, entry.reply || t("activity.change")];
  return [entry.model === null ? mdiMessageTextOutline : mdiCreationOutline, title];
}

@customElement("hestia-activity")
export class Activity extends Screen<Data> {
  protected topics: Topic[] = ["activity"];
  @state() private only: (typeof FILTERS)[number] = "all";
  private search = "";
  private limit = PAGE;
  private olderThan?: number;

  protected load() {
    const { only, search, limit, olderThan: before } = this;
    return this.hestia.call<Data>("activity", { only, search, limit, before });
  }

  private narrow(only: typeof this.only, search: string) {
    [this.only, this.search, this.limit, this.olderThan] = [only, search, PAGE, undefined];
    void this.reload();
  }

  /** The list grows, and once it is long goes on from its last entry. */
  private more(entries: Entry[]) {
    if (this.limit < MAX_SHOWN) this.limit += PAGE;
    else [this.limit, this.olderThan] = [PAGE, entries.at(-1)?.id];
    void this.reload();
  }

  private entry(entry: Entry) {
    const { hestia } = this;
    const [path, title] = look(entry);
    const undo = () => hestia.press("activity/undo", { entry: entry.id });
    const erase = async () =>
      (await hestia.overlays.confirm(t("activity.ask_erase"))) &&
      hestia.press("activity/erase", { entry: entry.id });
    const timed = entry.elapsed_ms !== null && entry.asked;
    const model = entry.model === null ? t("activity.no_model") : entry.model || t("filter.model");
    return row({
      icon: path,
      title,
      lines: [
        entry.asked && entry.reply && html`<span class="reply">${entry.reply}</span>`,
        ...entry.receipts.map(receipt),
        dotted(
          clock(entry.at),
          entry.who,
          entry.place,
          !entry.asked && entry.reply && t("activity.button"),
          known(`channel.${entry.channel}`),
          timed && model,
          timed && elapsed(entry.elapsed_ms ?? 0),
        ),
      ],
      look: entry.failed ? "tall trouble" : "tall",
      end: [
        entry.undo ? iconButton({ label: t("undo"), icon: mdiUndo, run: undo }, title) : nothing,
        menu(hestia, title, [
          !!(entry.asked || entry.reply) && {
            label: t("activity.erase"),
            icon: mdiEraser,
            run: erase,
            danger: true,
          },
        ]),
      ],
    });
  }

  protected show({ entries, more }: Data) {
    const days = new Map<string, Entry[]>();
    for (const entry of entries) {
      const name = day(entry.at);
      days.set(name, [...(days.get(name) ?? []), entry]);
    }
    const empty = t(this.search || this.only !== "all" ? "empty.found" : "empty.activity");
    return html`${search((text) => this.narrow(this.only, text))}
      <div class="chips filters">
        ${FILTERS.map((only) => html`<button class="chip" aria-pressed=${only === this.only} @click=${() => this.narrow(only, this.search)}>${t(`filter.${only}`)}</button>`)}
      </div>
      ${[...days].map(([name, some]) => card(name, list(some.map((entry) => this.entry(entry)))))}
      ${entries.length ? nothing : card(t("tab.activity"), hint(empty))}
      ${more ? button(t("show_more"), () => this.more(entries), "tonal") : nothing}`;
  }
}
