import { mdiAlertOutline, mdiBellCancelOutline, mdiEyeOffOutline } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, query } from "lit/decorators.js";
import { button, card, chips, hint, list, row } from "../parts";
import { Screen } from "../screen";
import type { Attention, Guide, Topic, Wakes, Watch } from "../types";
import { capital, known, moment, t } from "../words";
import "./ask";
import type { Ask } from "./ask";
import { loadWakes, rungRow, wakeRow } from "./wakes";
import { watchRow } from "./watches";

const SHOWN = 5;

type Data = Wakes & Attention & { watches: Watch[]; examples: Guide["examples"]; unheard: boolean };

@customElement("hestia-today")
export class Today extends Screen<Data> {
  protected topics: Topic[] = ["wakes", "watches", "activity", "health"];
  @query("hestia-ask") private ask!: Ask;

  protected async load() {
    const [wakes, attention, { watches }] = await Promise.all([
      loadWakes(this.hestia),
      this.hestia.call<Attention>("attention"),
      this.hestia.call<{ watches: Watch[] }>("watches"),
    ]);
    const empty = !wakes.wakes.length && !watches.length;
    const { examples } = empty ? await this.hestia.call<Guide>("guide") : { examples: [] };
    return { ...wakes, ...attention, watches, examples, unheard: await this.isUnheard() };
  }

  /** The integration raises a repair while no assistant has Hestia as its agent. */
  private async isUnheard() {
    const { admin, hass, server } = this.hestia;
    if (!admin) return false;
    const { issues } = await hass.callWS<{ issues: { issue_id: string; ignored: boolean }[] }>({
      type: "repairs/list_issues",
    });
    return issues.some((each) => each.issue_id === `not_an_assistant_${server}` && !each.ignored);
  }

  private troubles({ problems, missed, wakes, watches }: Data) {
    const trouble = (icon: string, title: string, detail: string | null) =>
      row({ icon, title, lines: [detail], look: "trouble" });
    return [
      ...problems.map(({ kind, detail }) =>
        trouble(
          mdiAlertOutline,
          known(`problem.${kind}`) ?? t("problem.other", { name: kind }),
          detail,
        ),
      ),
      ...missed.map(({ title, at }) =>
        trouble(mdiBellCancelOutline, capital(title), t("problem.missed", { when: moment(at) })),
      ),
      ...wakes
        .filter(({ error }) => error)
        .map(({ title, error }) => trouble(mdiBellCancelOutline, capital(title), error)),
      ...watches
        .filter(({ lost }) => lost.length)
        .map(({ lost, summary }) =>
          trouble(mdiEyeOffOutline, t("watch.lost", { names: lost.join(", ") }), capital(summary)),
        ),
    ];
  }

  private welcome({ examples }: Data) {
    const topics = [...new Set(examples.map(({ topic }) => topic))].slice(0, SHOWN);
    const firsts = topics.flatMap((each) => examples.find(({ topic }) => topic === each) ?? []);
    return card(t("welcome.title"), [
      hint(t("welcome.text")),
      chips(
        firsts.map(({ text }) => text),
        (text) => this.ask.suggest(text),
      ),
      button(t("guide.title"), () => this.hestia.go("guide")),
    ]);
  }

  protected show(data: Data) {
    const { hestia } = this;
    const latest = () => this.data;
    const troubles = this.troubles(data);
    const rung = [...data.wakes.filter(({ ringing }) => ringing), ...data.rang];
    const waiting = data.wakes.filter(({ ringing }) => !ringing);
    const timers = waiting.filter(({ kind }) => kind === "timer");
    const next = waiting.filter(
      ({ kind, at, private: hidden }) => kind !== "timer" && at && !hidden,
    );
    const watches = data.watches.filter((watch) => !watch.paused && !watch.private);
    const all = button(t("see_all"), () => hestia.go("planned"));
    const rows = (wakes: Data["wakes"]) => wakes.map((wake) => wakeRow(hestia, wake, latest));
    return html`<hestia-ask .hestia=${hestia}></hestia-ask> ${
        data.unheard
          ? card(
              t("voice.title"),
              hint(t("voice.text")),
              button(t("voice.set_up"), () => hestia.go("/config/repairs")),
            )
          : nothing
      }
      ${troubles.length ? card(t("today.attention"), list(troubles), nothing, "warning") : nothing}
      ${rung.length ? card(t("today.rung"), list(rung.map((wake) => rungRow(hestia, wake)))) : nothing}
      ${
        !data.wakes.length && !data.watches.length
          ? this.welcome(data)
          : html`<div class="columns">
              <div class="column">
                ${timers.length ? card(t("timers"), list(rows(timers))) : nothing}
                ${card(t("today.next"), list(rows(next.slice(0, SHOWN)), t("empty.next")), all)}
              </div>
              <div class="column">
                ${card(
                  t("today.watching"),
                  list(
                    watches.slice(0, SHOWN).map((watch) => watchRow(hestia, watch, latest)),
                    t("empty.watches"),
                  ),
                  all,
                )}
              </div>
            </div>`
      }`;
  }
}
