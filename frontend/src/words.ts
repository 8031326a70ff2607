/** The page's own words, and times and numbers as the user's profile wants them. */

import de from "./strings/de.json";
import en from "./strings/en.json";
import es from "./strings/es.json";
import fr from "./strings/fr.json";
import it from "./strings/it.json";
import nl from "./strings/nl.json";
import pl from "./strings/pl.json";
import type { Hass } from "./types";

export type Key = keyof typeof en;

const STRINGS: Record<string, Record<Key, string>> = { de, en, es, fr, it, nl, pl };
const DAY_S = 86_400;
const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

let strings: Record<Key, string> = en;
let language = "en";
let profile: Pick<Hass, "locale" | "config"> | undefined;
let formats: Record<"clock" | "hour" | "date" | "day", Intl.DateTimeFormat>;
let skew_s = 0;

/** Take over the user's profile. Returns something that changes when the words would. */
export function follow(hass: Hass): string {
  const { locale, config } = hass;
  if (locale !== profile?.locale || config !== profile.config || language !== hass.language) {
    profile = { locale, config };
    language = hass.language;
    strings = STRINGS[language.split("-")[0] ?? ""] ?? en;
    const timeZone = locale.time_zone === "server" ? config.time_zone : undefined;
    const usual = new Intl.DateTimeFormat(locale.time_format === "system" ? undefined : language, {
      hour: "numeric",
    }).resolvedOptions().hour12;
    const twelve = { "12": true, "24": false }[locale.time_format] ?? usual;
    const format = (options: Intl.DateTimeFormatOptions, tag = language) =>
      new Intl.DateTimeFormat(tag, { timeZone, ...options });
    formats = {
      clock: format({ timeStyle: "short", hourCycle: twelve ? "h12" : "h23" }),
      hour: format({ hour: "numeric", hourCycle: twelve ? "h12" : "h23", timeZone: "UTC" }),
      date: format({ weekday: "short", day: "numeric", month: "short" }),
      day: format({ year: "numeric", month: "numeric", day: "numeric" }, "en-US"),
    };
  }
  return JSON.stringify([language, locale, config.time_zone]);
}

export function t(key: Key, slots: Record<string, string | number> = {}): string {
  return strings[key].replace(/{(\w+)}/g, (_, name: string) => String(slots[name]));
}

/** Return the words for a key that the server has chosen, if the page has any. */
export const known = (key: string) => (key in en ? t(key as Key) : undefined);

/** Count down by Hestia's clock, since a tablet's may be minutes off. */
export const setClock = (server_s: number) => void (skew_s = server_s - Date.now() / 1000);
export const now = () => Date.now() / 1000 + skew_s;

export const number = (value: number, options?: Intl.NumberFormatOptions) =>
  value.toLocaleString(language, options);
export const unit = (value: number, unit: string) =>
  number(value, { style: "unit", unit, maximumFractionDigits: value < 10 ? 1 : 0 }).replace(
    " ",
    "\u00a0",
  );
export const elapsed = (ms: number) =>
  ms < 1000 ? unit(ms, "millisecond") : unit(ms / 1000, "second");
export const capital = (text: string) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);
export const hour = (index: number) => formats.hour.format(index * 3_600_000);
export const two = (part: number) => String(part).padStart(2, "0");
export const clock = (at: number) => formats.clock.format(at * 1000);

/** Return "Today", "Tomorrow" or "Mon 4 Mar", with the year if that is far off. */
export function day(at: number): string {
  const midnight = (seconds: number) => new Date(formats.day.format(seconds * 1000));
  const days = Math.round((+midnight(at) - +midnight(now())) / DAY_S / 1000);
  if (Math.abs(days) > 300) return midnight(at).toLocaleDateString(language, { dateStyle: "long" });
  if (Math.abs(days) > 1) return formats.date.format(at * 1000);
  return capital(new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(days, "day"));
}

export const moment = (at: number) => `${day(at)}, ${clock(at)}`;
export const shortDate = (iso: string) =>
  new Date(`${iso}T12:00`).toLocaleDateString(language, { day: "numeric", month: "short" });

export function countdown(seconds: number): string {
  const left = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
}

/** Monday is 0, as it is for Hestia. */
export const weekday = (index: number, weekday: "short" | "long") =>
  new Date(2024, 0, 1 + index).toLocaleDateString(language, { weekday });

export function week(): number[] {
  const first = Math.max(0, WEEKDAYS.indexOf(profile?.locale.first_weekday ?? ""));
  return WEEKDAYS.map((_, index) => (first + index) % 7);
}

export function weekdays(days: number[]): string {
  const named = { "0123456": "daily", "01234": "weekdays", "56": "weekends" }[days.join("")];
  const chosen = week().filter((each) => days.includes(each));
  const listed = chosen
    .map((each) => weekday(each, chosen.length > 1 ? "short" : "long"))
    .join(", ");
  return known(`repeat.${named}`) ?? t("repeat.on", { days: listed });
}

/** Return the house's zone, in which forms take their times, if the page shows another. */
export function otherZone(): string | undefined {
  const zone = profile?.config.time_zone;
  const wall = (timeZone?: string) => new Date().toLocaleString("en", { timeZone });
  return wall(zone) === wall(formats.clock.resolvedOptions().timeZone) ? undefined : zone;
}
