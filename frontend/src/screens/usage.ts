/** Requests, speed and tokens by day. */

import { css, html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { card, hint } from "../parts";
import type { Day } from "../types";
import { elapsed, type Key, number, shortDate, t } from "../words";

type Series = [label: Key, value: (day: Day) => number];

const COLOURS = ["var(--primary-color)", "var(--accent-color)", "var(--disabled-text-color)"];

export const plots = css`
  .plots {
    display: grid;
    gap: 24px 32px;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr));
    padding: 0 16px 10px;
  }
  figure {
    display: grid;
    gap: 4px;
    margin: 0;
    align-content: end;
  }
  figcaption {
    font-weight: 500;
  }
  .bars {
    display: flex;
    gap: 2px;
    height: 90px;
    border-top: 1px dashed var(--divider-color);
    border-bottom: var(--line);
  }
  .bars > div {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
  }
  .bars > div:hover {
    background: var(--shade);
  }
  .axis,
  .legend {
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    color: var(--soft);
    font-size: 12px;
  }
  .axis {
    justify-content: space-between;
  }
  .legend i {
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-inline-end: 4px;
    border-radius: 2px;
  }
`;

function plot(
  days: Day[],
  title: Key,
  format: (value: number) => string,
  series: Series[],
  first = 0,
) {
  const total = (day: Day) => series.reduce((sum, [, value]) => sum + value(day), 0);
  const top = Math.max(...days.map(total));
  if (!top) return nothing;
  const words = (day: Day) =>
    `${shortDate(day.day)}: ${series.map(([label, value]) => `${t(label)} ${format(value(day))}`).join(", ")}`;
  const colour = (index: number) => ({ background: COLOURS[first + index] });
  const bar = (day: Day) =>
    series.map(
      ([, value], index) =>
        html`<div
          style=${styleMap({ height: `${(100 * value(day)) / top}%`, ...colour(index) })}
        ></div>`,
    );
  return html`<figure>
    <figcaption>${t(title)}</figcaption>
    <div class="axis">
      <span>${format(top)}</span
      ><span class="legend"
        >${series.map(([label], index) => html`<span><i style=${styleMap(colour(index))}></i>${t(label)}</span>`)}</span
      >
    </div>
    <div class="bars" role="img" aria-label=${days.filter(total).map(words).join("; ")}>
      ${days.map((day) => html`<div title=${words(day)}>${bar(day)}</div>`)}
    </div>
    <div class="axis">
      ${[days[0], days.at(-1)].map((day) => html`<span>${day && shortDate(day.day)}</span>`)}
    </div>
  </figure>`;
}

export function usageCard(days: Day[]) {
  const sum = (value: Series[1]) => days.reduce((total, day) => total + value(day), 0);
  const turns = sum((day) => day.turns);
  if (!turns) return card(t("usage"), hint(t("empty.activity")));
  const share = number(sum((day) => day.without_model.count) / turns, { style: "percent" });
  return card(t("usage"), [
    hint(t("usage.summary", { count: number(turns), share })),
    html`<div class="plots">
      ${plot(days, "usage.requests", number, [
        ["activity.no_model", (day) => day.without_model.count],
        ["filter.model", (day) => day.with_model.count],
        ["usage.declined", (day) => day.not_understood.count],
      ])}
      ${plot(days, "usage.speed", elapsed, [["activity.no_model", (day) => day.without_model.latency_ms.p50 ?? 0]])}
      ${plot(days, "usage.tokens", number, [
        ["usage.sent", (day) => day.with_model.prompt_tokens],
        ["usage.received", (day) => day.with_model.completion_tokens],
      ])}
      ${plot(days, "usage.speed", elapsed, [["filter.model", (day) => day.with_model.latency_ms.p50 ?? 0]], 1)}
    </div>`,
  ]);
}
