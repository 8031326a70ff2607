import { mdiClose, mdiCogOutline, mdiContentDuplicate, mdiEyeOffOutline, mdiHelp } from "@mdi/js";
import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { button, card, chips, hint, iconButton, list, row } from "../parts";
import { Screen } from "../screen";
import type { Device, Guide, Topic } from "../types";
import { capital, known, moment, t } from "../words";
import { teach } from "./memory";

const SHOWN = 8;

@customElement("hestia-guide")
export class GuideScreen extends Screen<Guide> {
  protected topics: Topic[] = ["activity", "health"];
  @state() private whole = false;

  protected load() {
    return this.hestia.call<Guide>("guide");
  }

  private examples({ examples }: Guide) {
    const pick = (text: string) => {
      this.hestia.draft = text;
      this.hestia.go("today");
    };
    const topics = [...new Set(examples.map(({ topic }) => topic))];
    return card(t("guide.title"), [
      hint(t(topics.length ? "guide.hint" : "empty.examples")),
      topics.map((topic) => [
        html`<h3>${known(`topic.${topic}`) ?? capital(topic)}</h3>`,
        chips(
          examples.filter((each) => each.topic === topic).map(({ text }) => text),
          pick,
        ),
      ]),
    ]);
  }

  private declined({ declined }: Guide) {
    const { hestia } = this;
    const rows = declined.map(({ at, text }) =>
      row({
        icon: mdiHelp,
        title: capital(text),
        lines: [moment(at)],
        look: "off",
        end: [
          button(t("guide.teach"), () => teach(hestia, { said: text })),
          iconButton(
            {
              label: t("dismiss"),
              icon: mdiClose,
              run: () => hestia.press("guide/dismiss", { text }),
            },
            text,
          ),
        ],
      }),
    );
    return card(t("guide.declined"), list(rows, t("empty.declined")));
  }

  private device(icon: string, { entity_id: entityId, name, area }: Device) {
    const detail = { entityId, view: "settings" };
    const run = () =>
      this.dispatchEvent(
        new CustomEvent("hass-more-info", { bubbles: true, composed: true, detail }),
      );
    const end = iconButton({ label: t("guide.open"), icon: mdiCogOutline, run }, entityId);
    return row({
      icon,
      title: name,
      lines: [area ? `${area} · ${entityId}` : entityId],
      look: "off",
      end,
    });
  }

  protected show(guide: Guide) {
    const { unexposed, collisions } = guide;
    const some = this.whole ? unexposed : unexposed.slice(0, SHOWN);
    const expose = () => this.hestia.go("/config/voice-assistants/expose");
    return html`<div class="columns">
      ${this.examples(guide)}
      <div class="column">
        ${this.declined(guide)}
        ${collisions.length ? card(t("guide.collisions"), [hint(t("guide.collisions_hint")), list(collisions.flat().map((each) => this.device(mdiContentDuplicate, each)))]) : nothing}
        ${
          unexposed.length
            ? card(
                t("guide.unexposed"),
                [
                  hint(t("guide.unexposed_hint")),
                  list(some.map((each) => this.device(mdiEyeOffOutline, each))),
                  some.length < unexposed.length
                    ? button(t("show_more"), () => (this.whole = true))
                    : nothing,
                ],
                button(t("guide.expose"), expose),
              )
            : nothing
        }
      </div>
    </div>`;
  }
}
