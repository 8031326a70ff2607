/** The row and the form of a timer, an alarm, a reminder or a delayed action. */

import {
  mdiAlarm,
  mdiAlarmSnooze,
  mdiBellOutline,
  mdiBellRing,
  mdiDeleteOutline,
  mdiHomeClockOutline,
  mdiPause,
  mdiPencilOutline,
  mdiPlay,
  mdiPlus,
  mdiRestore,
  mdiSkipNextOutline,
  mdiTimerOutline,
} from "@mdi/js";
import { html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Hestia } from "../hestia";
import {
  button,
  check,
  dotted,
  field,
  hint,
  iconButton,
  menu,
  placeName,
  placeSelect,
  row,
  select,
  text,
  whose,
} from "../parts";
import type { Wake, Wakes } from "../types";
import {
  capital,
  clock,
  countdown,
  hour,
  moment,
  now,
  otherZone,
  setClock,
  t,
  two,
  unit,
  week,
  weekday,
  weekdays,
} from "../words";

const ICONS: Partial<Record<Wake["kind"], string>> = {
  alarm: mdiAlarm,
  timer: mdiTimerOutline,
  action: mdiHomeClockOutline,
};

@customElement("hestia-countdown")
export class Countdown extends LitElement {
  @property({ attribute: false }) timer!: Wake;
  private ticking?: number;

  override createRenderRoot() {
    return this;
  }

  override connectedCallback() {
    super.connectedCallback();
    this.ticking = setInterval(() => this.requestUpdate(), 500);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.ticking);
  }

  override render() {
    const { paused_s, at, length_s } = this.timer;
    const left = paused_s ?? (at ?? 0) - now();
    const width = `${Math.min(100, Math.max(0, (100 * left) / (length_s || left)))}%`;
    return html`<div class="count" role="timer">${countdown(left)}</div>
      <div class="meter"><div style=${styleMap({ width })}></div></div>`;
  }
}

export async function loadWakes(hestia: Hestia): Promise<Wakes> {
  const wakes = await hestia.call<Wakes>("wakes");
  setClock(wakes.now);
  return wakes;
}

function nameOf(wake: Wake): string {
  if (wake.private && wake.kind !== "alarm" && wake.kind !== "timer") return t("private");
  if (wake.text) return capital(wake.text);
  if (wake.kind === "timer") return `${t("kind.timer")}, ${unit(wake.length_s / 60, "minute")}`;
  return t(wake.kind === "alarm" ? "kind.alarm" : "kind.reminder");
}

function whenOf(wake: Wake): string {
  const repeat = wake.repeat && (wake.when ? weekdays(wake.when.weekdays) : capital(wake.repeat));
  if (wake.at === null) return dotted(t("paused"), repeat, wake.when?.time);
  return dotted(moment(wake.at), repeat);
}

const verbs = (hestia: Hestia, wake: Wake) => (verb: string, seconds?: number) => () =>
  hestia.press("wakes/change", { id: wake.id, version: wake.version, verb, seconds });

/** What is ringing, or has just been said. */
export function rungRow(hestia: Hestia, wake: Wake) {
  const [change, name] = [verbs(hestia, wake), nameOf(wake)];
  return row({
    icon: mdiBellRing,
    title: name,
    lines: [dotted(wake.ringing ? t("ringing") : clock(wake.at ?? now()), placeName(wake.place))],
    look: wake.ringing ? "trouble" : "off",
    end: [
      iconButton({ label: t("snooze"), icon: mdiAlarmSnooze, run: change("snooze", 600) }, name),
      wake.ringing ? button(t("stop"), change("dismiss"), "tonal") : nothing,
    ],
  });
}

export function wakeRow(hestia: Hestia, wake: Wake, latest: () => Wakes | undefined) {
  if (wake.ringing) return rungRow(hestia, wake);
  const [change, name, timer] = [verbs(hestia, wake), nameOf(wake), wake.kind === "timer"];
  const [paused, free] = [wake.at === null, !wake.fixed];
  const toggle = paused
    ? { label: t("resume"), icon: mdiPlay, run: change("resume") }
    : { label: t("pause"), icon: mdiPause, run: change("pause") };
  const edit = () => editWake(hestia, wake.kind, latest, wake);
  const where = dotted(wake.kind !== "action" && placeName(wake.place), whose(wake));
  return row({
    icon: ICONS[wake.kind] ?? mdiBellOutline,
    title: timer ? html`${name}<hestia-countdown .timer=${wake}></hestia-countdown>` : name,
    lines: [
      timer ? "" : whenOf(wake),
      dotted(timer && paused && t("paused"), where),
      wake.error && html`<span class="bad">${wake.error}</span>`,
    ],
    look: wake.error ? "trouble" : paused ? "off" : "",
    end: [
      free ? iconButton(toggle, name) : nothing,
      menu(hestia, name, [
        free && !timer && !wake.private && { label: t("edit"), icon: mdiPencilOutline, run: edit },
        timer && { label: t("extend"), icon: mdiPlus, run: change("extend", 60) },
        !!wake.repeat &&
          !paused && { label: t("skip"), icon: mdiSkipNextOutline, run: change("skip") },
        wake.skips &&
          !paused &&
          free && { label: t("unskip"), icon: mdiRestore, run: change("resume") },
        { label: t("delete"), icon: mdiDeleteOutline, run: change("cancel"), danger: true },
      ]),
    ],
  });
}

const upTo = (end: number, label: (index: number) => string) =>
  Array.from({ length: end }, (_, index): [string, string] => [two(index), label(index)]);

/** A browser's own field for a time would not follow the profile's clock. */
function timeFields(data: FormData, wake?: Wake) {
  const { time = "08:00", date = "", weekdays: days = [] } = wake?.when ?? {};
  const first = wake && !wake.when ? "keep" : days.length ? "week" : "once";
  const mode = text(data, "repeat") || first;
  const modes = (["once", "week", "month", "year"] as const).map((each): [string, string] => [
    each,
    t(`repeat.${each}`),
  ]);
  if (first === "keep") modes.unshift([first, capital(wake?.repeat ?? "")]);
  const zone = otherZone();
  return html`${select("repeat", t("field.repeat"), modes, first)}
  ${
    mode === "keep"
      ? nothing
      : html`<div class="pair">
            ${select("hour", t("field.hour"), upTo(24, hour), time.slice(0, 2))}
            ${select("minute", t("field.minute"), upTo(60, two), time.slice(3))}
          </div>
          ${mode === "week" ? nothing : field("date", t(mode === "once" ? "field.date_optional" : "field.date"), { type: "date", value: date, required: mode !== "once" })}`
  }
  ${
    mode === "week"
      ? html`<fieldset>
          <legend>${t("field.days")}</legend>
          <div class="days">
            ${week().map((each) => html`<label><input type="checkbox" name="days" value=${each} aria-label=${weekday(each, "long")} ?checked=${days.length ? days.includes(each) : each < 5} />${weekday(each, "short").replace(".", "")}</label>`)}
          </div>
        </fieldset>`
      : nothing
  }
  ${zone ? hint(t("field.zone", { zone })) : nothing}`;
}

function timeIn(data: FormData) {
  const [mode, time] = [text(data, "repeat"), `${text(data, "hour")}:${text(data, "minute")}`];
  const weekdays = data.getAll("days").map(Number).sort();
  if (data.has("minutes")) return { seconds: Number(text(data, "minutes")) * 60 };
  if (mode === "keep") return undefined;
  if (mode === "week" && !weekdays.length) {
    throw Object.assign(new Error(t("error.no_days")), { code: "invalid" });
  }
  const every = mode === "month" || mode === "year" ? mode : undefined;
  return { time, date: text(data, "date") || undefined, weekdays, every };
}

/** Open the form for a new wake, or for an old one. Only what was changed is sent. */
export function editWake(
  hestia: Hestia,
  kind: Wake["kind"],
  latest: () => Wakes | undefined,
  wake?: Wake,
) {
  const places = latest()?.places ?? [];
  const rings = kind === "alarm" || kind === "timer";
  const speaker = places.find(({ key }) => key.startsWith("satellite:"));
  const place = wake ? wake.place : rings ? speaker : undefined;
  const words = rings
    ? field("text", t("field.name"), { value: wake?.text })
    : field("text", t("field.note"), { value: wake?.text, required: true });
  return hestia.overlays.open({
    title: wake ? t("edit") : t(rings ? `add.${kind}` : "add.reminder"),
    body: (data) => [
      kind === "action" ? hint(capital(wake?.text ?? "")) : words,
      kind === "timer"
        ? field("minutes", t("field.minutes"), {
            type: "number",
            value: 10,
            min: 0.1,
            required: true,
          })
        : timeFields(data, wake),
      kind === "action" ? nothing : placeSelect(places, place),
      wake ? nothing : check("shared", t("field.shared"), kind === "timer"),
    ],
    submit: (data, overwrite) => {
      const [when, words, key] = [timeIn(data), text(data, "text"), text(data, "place")];
      if (!wake) {
        return hestia.change("wakes/add", {
          kind,
          text: words,
          when,
          place: key || undefined,
          shared: data.has("shared"),
        });
      }
      return hestia.change("wakes/edit", {
        id: wake.id,
        version: overwrite ? undefined : wake.version,
        text: kind === "action" || words === wake.text ? undefined : words,
        when: JSON.stringify(when) === JSON.stringify(wake.when) ? undefined : when,
        place: key && key !== wake.place.key ? key : undefined,
      });
    },
    current: () => {
      const fresh = latest()?.wakes.find(({ id }) => id === wake?.id);
      return fresh && dotted(nameOf(fresh), whenOf(fresh), placeName(fresh.place));
    },
  });
}
