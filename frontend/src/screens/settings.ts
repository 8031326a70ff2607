import {
  mdiAlertOutline,
  mdiCancel,
  mdiCctv,
  mdiCheck,
  mdiClose,
  mdiShieldLockOutline,
} from "@mdi/js";
import { html } from "lit";
import { customElement } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { addButton, card, field, hint, iconButton, list, row, text } from "../parts";
import { Screen } from "../screen";
import type { Attention, Day, Settings, Topic } from "../types";
import { known, t } from "../words";
import { modelsCard, type Trials } from "./models";
import { plots, usageCard } from "./usage";

const USAGE_MS = 10_000;
const ICONS = { sensitive: mdiShieldLockOutline, denylist: mdiCancel, cloud_cameras: mdiCctv };

const isCamera = (id: string) => id.startsWith("camera.");

type Data = Settings & Attention & { days: Day[] };

@customElement("hestia-settings")
export class SettingsScreen extends Screen<Data> {
  static override styles = [...Screen.styles, plots];

  protected topics: Topic[] = ["activity", "health"];
  private readonly trials: Trials = new Map();
  private summed = 0;

  protected async load() {
    const { hestia, data } = this;
    // Summing reads the whole log of turns, which is too much for each change.
    const recent = data && Date.now() < this.summed + USAGE_MS;
    if (!recent) this.summed = Date.now();
    const [settings, attention, { days }] = await Promise.all([
      hestia.call<Settings>("settings"),
      hestia.call<Attention>("attention"),
      recent ? data : hestia.call<{ days: Day[] }>("usage"),
    ]);
    return { ...settings, ...attention, days };
  }

  private nameOf(entityId: string) {
    return this.hestia.hass.states[entityId]?.attributes.friendly_name ?? entityId;
  }

  private addDevice(rule: keyof typeof ICONS) {
    const { hestia } = this;
    const suggestions = Object.keys(hestia.hass.states)
      .filter((id) => rule !== "cloud_cameras" || isCamera(id))
      .map((id): [string, string] => [id, this.nameOf(id)]);
    return hestia.overlays.open({
      title: t(`add.${rule}`),
      body: () => [
        field("device", t("rules.device"), { required: true, suggestions }),
        hint(t("rules.pattern")),
      ],
      submit: (data) => {
        const typed = text(data, "device");
        const named = suggestions
          .filter(([, name]) => name.toLowerCase() === typed.toLowerCase())
          .map(([id]) => id);
        // A misspelt id would guard nothing, and look as if it did.
        if (!named.length && !typed.includes("*") && !(typed in hestia.hass.states)) {
          throw Object.assign(new Error(t("rules.unknown", { name: typed })), { code: "invalid" });
        }
        const all = new Set([
          ...(this.data?.rules[rule] ?? []),
          ...(named.length ? named : [typed]),
        ]);
        return hestia.change("settings/rules", { [rule]: [...all], version: this.data?.version });
      },
    });
  }

  private devices(rule: keyof typeof ICONS, { rules, version }: Settings) {
    return rules[rule].map((id) => {
      const [name, rest] = [this.nameOf(id), rules[rule].filter((each) => each !== id)];
      const run = async () =>
        (await this.hestia.overlays.confirm(t("rules.ask_remove", { name }))) &&
        this.hestia.press("settings/rules", { [rule]: rest, version });
      const end = iconButton({ label: t("remove"), icon: mdiClose, run }, name);
      return row({ icon: ICONS[rule], title: name, lines: [name !== id && id], end });
    });
  }

  private guarded(settings: Settings) {
    const { rules, guarded, version } = settings;
    // The box follows what is saved, so it does not move until the change has been.
    const toggle = (event: Event) => {
      event.preventDefault();
      this.hestia.press("settings/rules", {
        confirm: rules.confirm === "always" ? "auto" : "always",
        version,
      });
    };
    const fixed = guarded.map((id) =>
      row({
        icon: ICONS.sensitive,
        title: this.nameOf(id),
        lines: [t("rules.built_in")],
        look: "off",
      }),
    );
    return card(
      t("rules.sensitive"),
      [
        hint(t("rules.sensitive_hint")),
        html`<label class="check"
          ><input
            type="checkbox"
            .checked=${live(rules.confirm === "always")}
            @click=${toggle}
          />${t("rules.always")}</label
        >`,
        list([...fixed, ...this.devices("sensitive", settings)]),
      ],
      addButton(t("add.sensitive"), () => this.addDevice("sensitive")),
    );
  }

  protected show(data: Data) {
    const problems = data.problems.map(({ kind, detail }) =>
      row({
        icon: mdiAlertOutline,
        title: known(`problem.${kind}`) ?? t("problem.other", { name: kind }),
        lines: [detail],
        look: "trouble",
      }),
    );
    const listed = (rule: "denylist" | "cloud_cameras") =>
      card(
        t(`rules.${rule}`),
        [hint(t(`rules.${rule}_hint`)), list(this.devices(rule, data))],
        addButton(t(`add.${rule}`), () => this.addDevice(rule)),
      );
    return html`<div class="columns">
        <div class="column">
          ${card(t("health"), list(problems.length ? problems : [row({ icon: mdiCheck, title: t("health.ok") })]))}
          ${modelsCard(this.hestia, data, this.trials, () => this.requestUpdate())}
          ${Object.keys(this.hestia.hass.states).some(isCamera) ? listed("cloud_cameras") : ""}
        </div>
        <div class="column">${this.guarded(data)} ${listed("denylist")}</div>
      </div>
      ${usageCard(data.days)}`;
  }
}
