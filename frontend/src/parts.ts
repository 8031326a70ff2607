/** The pieces from which screens and forms are made. */

import { mdiDotsVertical, mdiMagnify, mdiPlus } from "@mdi/js";
import { html, nothing, type TemplateResult } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";
import type { Hestia } from "./hestia";
import type { Owned, Place } from "./types";
import { capital, t } from "./words";

export type Content = TemplateResult | string | typeof nothing | undefined | Content[];

export interface Action {
  label: string;
  icon: string;
  run: () => unknown;
  danger?: boolean;
}

export const icon = (path: string) =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;

export const button = (label: string, run: () => unknown, look = "") =>
  html`<button type="button" class=${look} @click=${run}>${label}</button>`;

/** `subject` tells a screen reader which of many such buttons it is. */
export const iconButton = (
  action: Omit<Action, "run"> & { run: (event: Event) => unknown },
  subject = "",
) =>
  html`<button
    type="button"
    class="icon"
    title=${action.label}
    aria-label=${subject ? `${action.label}: ${subject}` : action.label}
    @click=${action.run}
  >
    ${icon(action.icon)}
  </button>`;

export const addButton = (label: string, run: () => unknown) =>
  html`<button type="button" aria-label=${label} @click=${run}>
    ${icon(mdiPlus)}${t("add")}
  </button>`;

export function menu(hestia: Hestia, subject: string, offered: (Action | false)[]): Content {
  const actions = offered.filter((action) => action !== false);
  const run = (event: Event) => hestia.overlays.menu(event.currentTarget as HTMLElement, actions);
  return actions.length
    ? iconButton({ label: t("more"), icon: mdiDotsVertical, run }, subject)
    : nothing;
}

export const card = (title: string, body: Content, action?: Content, look = "") =>
  html`<section class="card ${look}" aria-label=${title}>
    <div class="heading">
      <h2>${title}</h2>
      ${action}
    </div>
    ${body}
  </section>`;

export const hint = (text: string) => html`<p class="hint">${text}</p>`;

export const list = (rows: Content[], empty = "") =>
  rows.length
    ? html`<ul>
        ${rows}
      </ul>`
    : empty && hint(empty);

export interface Row {
  icon: string;
  title: Content;
  lines?: (Content | false | null)[];
  end?: Content;
  look?: string;
}

export const row = ({ icon: path, title, lines = [], end, look = "" }: Row) =>
  html`<li class="row ${look}">
    <span class="badge">${icon(path)}</span>
    <div class="text">
      <div class="title">${title}</div>
      ${lines.filter(Boolean).map((line) => html`<div class="detail">${line}</div>`)}
    </div>
    ${end ? html`<div class="end">${end}</div>` : nothing}
  </li>`;

export const dotted = (...parts: (string | false | null | undefined)[]) =>
  parts.filter(Boolean).join(" · ");

export const whose = (thing: Owned) => thing.owner ?? t(thing.shared ? "owner.all" : "owner.you");

export const placeName = ({ key, name }: Place) =>
  key === "notification:" ? t("place.sidebar") : capital(name || key.replace(/:.*/, ""));

export const chips = (texts: string[], pick: (text: string) => unknown) =>
  html`<div class="chips">${texts.map((text) => button(text, () => pick(text), "chip"))}</div>`;

export const search = (changed: (text: string) => void) =>
  html`<label class="search">
    ${icon(mdiMagnify)}
    <input
      type="search"
      maxlength="200"
      placeholder=${t("search")}
      aria-label=${t("search")}
      @input=${(event: Event) => changed((event.target as HTMLInputElement).value)}
    />
  </label>`;

interface Field {
  value?: string | number;
  type?: "text" | "date" | "number" | "password";
  required?: boolean;
  placeholder?: string;
  min?: number;
  rows?: number;
  suggestions?: [value: string, label?: string][];
}

/** Values are set as attributes, which leave alone whatever has been typed since. */
export function field(name: string, label: string, options: Field = {}) {
  const { value = "", type = "text", required = false, placeholder, rows, suggestions } = options;
  const input = rows
    ? html`<textarea
        name=${name}
        rows=${rows}
        placeholder=${ifDefined(placeholder)}
        ?required=${required}
        .defaultValue=${String(value)}
      ></textarea>`
    : html`<input
        name=${name}
        type=${type}
        .defaultValue=${String(value)}
        placeholder=${ifDefined(placeholder)}
        list=${ifDefined(suggestions && `${name}-list`)}
        min=${ifDefined(options.min)}
        step=${ifDefined(type === "number" ? "any" : undefined)}
        autocomplete=${type === "password" ? "new-password" : "off"}
        ?required=${required}
      />`;
  return html`<label class="field"><span>${label}</span>${input}</label>
    <datalist id="${name}-list">
      ${suggestions?.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
    </datalist>`;
}

export const select = (name: string, label: string, options: [string, string][], chosen = "") =>
  html`<label class="field">
    <span>${label}</span>
    <select name=${name}>
      ${options.map(
        ([value, text]) =>
          html`<option value=${value} ?selected=${value === chosen}>${text}</option>`,
      )}
    </select>
  </label>`;

export const check = (name: string, label: string, checked = false) =>
  html`<label class="check">
    <input type="checkbox" name=${name} ?checked=${checked} />${label}
  </label>`;

export function placeSelect(places: Place[], chosen?: Place) {
  const listed = !chosen || places.some(({ key }) => key === chosen.key);
  const options = (listed ? places : [chosen, ...places]).map((place): [string, string] => [
    place.key,
    place.key === "notification:" ? t("place.public") : placeName(place),
  ]);
  return select("place", t("field.place"), options, chosen?.key);
}

export const text = (data: FormData, name: string) =>
  ((data.get(name) as string | null) ?? "").trim();
