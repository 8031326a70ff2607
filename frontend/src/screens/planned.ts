import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { addButton, card, list } from "../parts";
import { Screen } from "../screen";
import type { Routine, Topic, Wake, Wakes, Watch } from "../types";
import { t } from "../words";
import { editWake, loadWakes, wakeRow } from "./wakes";
import { addWatch, editRoutine, routineRow, watchRow } from "./watches";

type Data = Wakes & { watches: Watch[]; routines: Routine[] };

@customElement("hestia-planned")
export class Planned extends Screen<Data> {
  protected topics: Topic[] = ["wakes", "watches", "activity", "health"];

  protected async load() {
    const [wakes, { watches }, { routines }] = await Promise.all([
      loadWakes(this.hestia),
      this.hestia.call<{ watches: Watch[] }>("watches"),
      this.hestia.call<{ routines: Routine[] }>("routines"),
    ]);
    return { ...wakes, watches, routines };
  }

  protected show({ wakes, watches, routines }: Data) {
    const { hestia } = this;
    const [latest, latestRoutines] = [() => this.data, () => this.data?.routines];
    const rows = (...kinds: Wake["kind"][]) =>
      wakes.filter(({ kind }) => kinds.includes(kind)).map((wake) => wakeRow(hestia, wake, latest));
    const section = (kind: "reminder" | "alarm" | "timer", ...more: Wake["kind"][]) =>
      card(
        t(`${kind}s`),
        list(rows(kind, ...more), t(`empty.${kind}s`)),
        addButton(t(`add.${kind}`), () => editWake(hestia, kind, latest)),
      );
    const actions = rows("action");
    return html`<div class="columns">
      <div class="column">
        ${section("reminder", "note", "request")} ${section("alarm")} ${section("timer")}
      </div>
      <div class="column">
        ${card(
          t("watches"),
          list(
            watches.map((watch) => watchRow(hestia, watch, latest)),
            t("empty.watches"),
          ),
          addButton(t("add.watch"), () => addWatch(hestia)),
        )}
        ${card(
          t("routines"),
          list(
            routines.map((routine) => routineRow(hestia, routine, latestRoutines)),
            t("empty.routines"),
          ),
          addButton(t("add.routine"), () => editRoutine(hestia, latestRoutines)),
        )}
        ${actions.length ? card(t("actions"), list(actions)) : nothing}
      </div>
    </div>`;
  }
}
