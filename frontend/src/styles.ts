/** Every colour comes from Home Assistant's theme. */

import { css } from "lit";

export const controls = css`
  :host {
    /* Home Assistant's own colours are too pale for small text, so they lean towards the ink. */
    --ink: var(--primary-text-color);
    --soft: color-mix(in srgb, var(--secondary-text-color) 80%, var(--ink));
    --accent: color-mix(in srgb, var(--primary-color) 58%, var(--ink));
    --bad: color-mix(in srgb, var(--error-color) 70%, var(--ink));
    --good: color-mix(in srgb, var(--success-color) 62%, var(--ink));
    --paper: var(--card-background-color);
    --tint: color-mix(in srgb, var(--primary-color) 12%, var(--paper));
    --shade: color-mix(in srgb, var(--ink) 5%, var(--paper));
    --line: 1px solid var(--divider-color);
    color: var(--ink);
  }
  * {
    box-sizing: border-box;
  }
  h1,
  h2,
  h3,
  p,
  ul {
    margin: 0;
    padding: 0;
  }
  ul {
    list-style: none;
  }
  svg {
    width: 24px;
    height: 24px;
    flex: none;
    fill: currentColor;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    flex: none;
    min-height: 40px;
    padding: 0 14px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent);
    font-weight: 500;
    cursor: pointer;
  }
  button svg {
    width: 20px;
    height: 20px;
  }
  button:hover {
    background: var(--tint);
  }
  button.filled {
    padding: 0 20px;
    background: var(--accent);
    color: var(--paper);
  }
  button.tonal {
    background: var(--tint);
  }
  button.icon {
    width: 40px;
    padding: 0;
    color: var(--soft);
  }
  button.icon.filled {
    color: var(--paper);
  }
  button.icon svg {
    width: 22px;
    height: 22px;
  }
  button[aria-busy="true"] {
    cursor: progress;
    animation: pulse 0.8s infinite alternate;
  }
  button.chip {
    flex: 0 1 auto;
    min-height: 34px;
    padding: 6px 12px;
    border: var(--line);
    border-radius: 10px;
    color: var(--ink);
    font-weight: 400;
    text-align: start;
  }
  button.chip[aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--tint);
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  input,
  select,
  textarea {
    width: 100%;
    min-width: 0;
    min-height: 44px;
    padding: 10px 12px;
    border: 1px solid color-mix(in srgb, var(--ink) 40%, var(--paper));
    border-radius: 8px;
    background: var(--paper);
    font-size: 16px;
    accent-color: var(--accent);
  }
  textarea {
    resize: vertical;
  }
  ::placeholder {
    color: var(--soft);
    opacity: 1;
  }
  .field {
    display: grid;
    gap: 4px;
    flex: 1;
    min-width: 0;
  }
  .field > span,
  legend {
    padding: 0;
    color: var(--soft);
    font-size: 13px;
  }
  .check {
    display: flex;
    align-items: center;
    gap: 12px;
    min-height: 32px;
    cursor: pointer;
  }
  .check input {
    width: 20px;
    height: 20px;
    min-height: 0;
    margin: 0;
    flex: none;
  }
  .hint {
    color: var(--soft);
    line-height: 1.5;
  }
  .good {
    color: var(--good);
  }
  .bad {
    color: var(--bad);
  }
  .alert {
    padding: 12px 16px;
    border-radius: 8px;
    line-height: 1.5;
    overflow-wrap: anywhere;
    border-inline-start: 4px solid var(--error-color);
    background: color-mix(in srgb, var(--error-color) 12%, var(--paper));
  }
  @keyframes pulse {
    to {
      opacity: 0.6;
    }
  }
  @media (prefers-reduced-motion) {
    * {
      animation: none !important;
      transition: none !important;
    }
  }
`;

export const frame = css`
  :host {
    display: grid;
    grid-template: "header tabs" auto "main main" 1fr / auto minmax(0, 1fr);
    height: 100vh;
    height: 100dvh;
    background: var(--primary-background-color);
  }
  header,
  nav {
    display: flex;
    align-items: center;
    box-sizing: content-box;
    border-bottom: var(--line);
    height: calc(var(--header-height, 56px) - 1px);
    background: var(--sidebar-background-color);
  }
  header {
    grid-area: header;
    gap: 8px;
    padding: 0 12px;
  }
  header select {
    width: auto;
    max-width: 180px;
    min-height: 36px;
    padding: 4px 8px;
  }
  h1 {
    margin: 0 12px;
    font-size: 20px;
    font-weight: 400;
  }
  nav {
    grid-area: tabs;
    justify-content: center;
    padding-inline-end: min(100px, 4vw);
  }
  a {
    display: flex;
    align-items: center;
    gap: 8px;
    min-width: 0;
    height: 100%;
    padding: 0 clamp(6px, 1.3vw, 20px);
    border-block: 2px solid transparent;
    color: var(--ink);
    text-decoration: none;
    white-space: nowrap;
  }
  a:focus-visible {
    outline-offset: -3px;
  }
  a span {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  @media (hover) {
    a:hover {
      background: var(--shade);
    }
  }
  a[aria-current="page"] {
    border-bottom-color: var(--accent);
    color: var(--accent);
  }
  main {
    grid-area: main;
    overflow-y: auto;
  }
  .page {
    display: grid;
    gap: 16px;
    max-width: 1080px;
    margin: auto;
    padding: 24px 24px 88px;
    grid-template-columns: minmax(0, 1fr);
  }
  .waiting {
    padding: 48px;
    color: var(--soft);
    text-align: center;
  }
  hestia-overlays {
    display: contents;
  }
  :host([narrow]) {
    grid-template: "header" auto "main" 1fr "tabs" auto / minmax(0, 1fr);
    --toast-lift: 72px;
  }
  :host([narrow]) header {
    padding-top: var(--safe-area-inset-top, 0);
  }
  :host([narrow]) nav {
    padding: 0 0 var(--safe-area-inset-bottom, 0);
    border-top: var(--line);
    border-bottom: 0;
  }
  :host([narrow]) a {
    flex: 1 1 auto;
    flex-direction: column;
    justify-content: center;
    gap: 0;
    padding: 0 2px;
    border: 0;
    font-size: 11px;
  }
  :host([narrow]) .page {
    padding: 12px 8px 72px;
  }
`;

export const cards = css`
  :host,
  .column {
    display: grid;
    gap: 16px;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
  }
  .columns {
    display: grid;
    gap: 16px;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr));
    align-items: start;
  }
  .column:not(:has(*)) {
    display: none;
  }
  .card {
    padding: 8px 0;
    border: 1px solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--ha-card-background, var(--paper));
  }
  .card.warning {
    border-color: var(--warning-color);
  }
  .heading {
    display: flex;
    align-items: center;
    min-height: 48px;
    padding: 0 8px;
  }
  h2 {
    flex: 1;
    padding: 0 8px;
    font-size: 18px;
    font-weight: 500;
  }
  h3 {
    padding: 12px 16px 6px;
    color: var(--soft);
    font-size: 13px;
    font-weight: 500;
  }
  .card > :is(.hint, .chips, .check),
  .body {
    padding: 0 16px 10px;
  }
  .body {
    display: grid;
    gap: 12px;
    grid-template-columns: minmax(0, 1fr);
  }
  .card > button {
    margin: 0 8px;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 12px;
    min-height: 56px;
    padding: 8px 8px 8px 16px;
  }
  .badge {
    display: grid;
    place-items: center;
    flex: none;
    width: 40px;
    height: 40px;
    border-radius: 50%;
    background: var(--tint);
    color: var(--accent);
  }
  .badge svg {
    width: 22px;
    height: 22px;
  }
  .row.off .badge {
    background: var(--shade);
    color: var(--soft);
  }
  .row.trouble .badge {
    background: color-mix(in srgb, var(--error-color) 14%, var(--paper));
    color: var(--bad);
  }
  .row.tall {
    align-items: start;
  }
  .row.tall + .row.tall {
    border-top: var(--line);
  }
  .row.tall {
    padding-block: 12px;
  }
  .text {
    flex: 1;
    min-width: 0;
    line-height: 1.4;
    overflow-wrap: anywhere;
  }
  .title {
    font-size: 15px;
    white-space: pre-line;
  }
  .detail {
    color: var(--soft);
    font-size: 13px;
  }
  .tall .detail {
    margin-top: 3px;
  }
  .end {
    display: flex;
    align-items: center;
  }
  hestia-countdown {
    display: block;
    margin-bottom: 4px;
    white-space: normal;
  }
  @media (max-width: 480px) {
    .tall .badge {
      display: none;
    }
    .tall .end {
      flex-direction: column;
    }
  }
  .count {
    font-size: 24px;
    line-height: 1.15;
    font-variant-numeric: tabular-nums;
  }
  .meter {
    height: 4px;
    margin-top: 6px;
    border-radius: 2px;
    background: var(--tint);
    overflow: hidden;
  }
  .meter div {
    height: 100%;
    background: var(--primary-color);
    transition: width 1s linear;
  }
  .reply {
    color: var(--ink);
    font-size: 14px;
    white-space: pre-line;
  }
  .receipt {
    display: flex;
    gap: 6px;
  }
  .receipt svg {
    width: 16px;
    height: 16px;
    margin-top: 1px;
  }
  .search {
    position: relative;
    display: block;
  }
  .search svg {
    position: absolute;
    top: 10px;
    inset-inline-start: 12px;
    color: var(--soft);
  }
  .search input {
    padding-inline-start: 44px;
    border: var(--line);
    border-radius: 12px;
  }
  .filters .chip:not([aria-pressed="true"]) {
    background: var(--paper);
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
`;

export const overlays = css`
  dialog {
    padding: 0;
    border: 0;
    background: var(--paper);
    color: var(--ink);
    box-shadow: 0 4px 24px #0004;
  }
  #form,
  #question {
    width: min(480px, 100vw - 16px);
    max-width: none;
    border-radius: 24px;
  }
  #form::backdrop,
  #question::backdrop {
    background: #0007;
  }
  form,
  .fields {
    display: grid;
    gap: 16px;
    grid-template-columns: minmax(0, 1fr);
  }
  form {
    padding: 24px min(24px, 5vw) 16px;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 22px;
    font-weight: 400;
  }
  h3 {
    margin-bottom: 4px;
    font-size: 14px;
    font-weight: 500;
  }
  li {
    margin-inline-start: 18px;
    list-style: disc;
    line-height: 1.5;
  }
  #asked {
    font-size: 16px;
    line-height: 1.5;
  }
  .buttons {
    display: flex;
    justify-content: end;
    gap: 8px;
  }
  .pair {
    display: flex;
    gap: 12px;
    align-items: end;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .days {
    display: flex;
    gap: 4px;
    margin-top: 4px;
  }
  .days label {
    position: relative;
    display: grid;
    place-items: center;
    flex: 1;
    height: 40px;
    border: var(--line);
    border-radius: 20px;
    font-size: 13px;
  }
  .days input {
    position: absolute;
    inset: 0;
    min-height: 0;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  .days label:has(:checked) {
    background: var(--accent);
    color: var(--paper);
  }
  .days label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 1px;
  }
  #menu {
    inset: auto;
    min-width: 200px;
    margin: 0;
    padding: 6px;
    border: var(--line);
    border-radius: 12px;
  }
  #menu::backdrop {
    background: none;
  }
  #menu button {
    display: flex;
    justify-content: start;
    gap: 14px;
    width: 100%;
    min-height: 44px;
    border-radius: 8px;
    color: var(--ink);
    font-weight: 400;
  }
  #menu button.danger {
    color: var(--bad);
  }
  .toasts {
    position: fixed;
    inset: auto 8px var(--toast-lift, 24px);
    z-index: 5;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }
  .toast {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 600px;
    min-height: 48px;
    padding: 4px 8px;
    border-radius: 8px;
    background: var(--ink);
    color: var(--paper);
    box-shadow: 0 2px 12px #0005;
    pointer-events: auto;
    overflow-wrap: anywhere;
  }
  .toast span {
    padding: 6px 8px;
  }
  .toast button {
    background: none;
    color: inherit;
    text-decoration: underline;
  }
`;
