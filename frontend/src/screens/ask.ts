/** The box that takes any sentence, and can first show what it would do. */

import { mdiEyeOutline, mdiSend } from "@mdi/js";
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { explain, type Hestia, type Line } from "../hestia";
import { button, icon, iconButton } from "../parts";
import { controls } from "../styles";
import type { Outcome, Preview } from "../types";
import { capital, known, t } from "../words";

const KEPT_LINES = 6;

@customElement("hestia-ask")
export class Ask extends LitElement {
  static override styles = [
    controls,
    css`
      :host,
      [role="log"] {
        display: grid;
        gap: 8px;
        grid-template-columns: minmax(0, 1fr);
      }
      [role="log"]:not(:has(p)),
      [role="status"]:not(:has(*)) {
        position: absolute;
      }
      form {
        display: flex;
        align-items: center;
        gap: 4px;
        padding: 6px;
        border: var(--line);
        border-radius: 28px;
        background: var(--paper);
      }
      form:has(input:focus-visible) {
        outline: 2px solid var(--accent);
        outline-offset: -1px;
      }
      input,
      input:focus-visible {
        border: 0;
        border-radius: 22px;
        outline: 0;
        text-overflow: ellipsis;
      }
      .line,
      .preview {
        padding: 10px 14px;
        border: var(--line);
        border-radius: 16px;
        background: var(--paper);
        font-size: 15px;
        line-height: 1.4;
        overflow-wrap: anywhere;
      }
      .line {
        justify-self: start;
        max-width: 85%;
        white-space: pre-line;
      }
      .line.mine {
        justify-self: end;
        border-color: transparent;
        background: var(--tint);
      }
      .preview {
        display: grid;
        gap: 4px;
        justify-items: start;
        border-style: dashed;
      }
      .preview .hint {
        font-size: 13px;
      }
      .answers {
        display: flex;
        gap: 8px;
      }
    `,
  ];

  @property({ attribute: false }) hestia!: Hestia;
  @state() private preview?: Preview;
  @state() private failure = "";
  @state() private busy = false;
  @query("input") private input!: HTMLInputElement;

  /** Put a sentence in the box, and show what it would do. */
  async suggest(text: string) {
    this.hestia.draft = text;
    this.input.focus();
    await this.look();
  }

  override firstUpdated() {
    if (this.hestia.draft) void this.suggest(this.hestia.draft);
  }

  private async attempt(work: () => Promise<void>) {
    if (this.busy) return;
    [this.busy, this.preview, this.failure] = [true, undefined, ""];
    await work().catch((error) => (this.failure = explain(error)));
    this.busy = false;
  }

  private readonly look = async () => {
    const text = this.hestia.draft;
    if (!text.trim()) return this.input.focus();
    await this.attempt(async () => {
      const preview = await this.hestia.call<Preview>("preview", { text });
      if (text === this.hestia.draft) this.preview = preview;
    });
  };

  private exchange(said: string, operation: string, fields: object) {
    return this.attempt(async () => {
      const { hestia } = this;
      const outcome = await hestia.call<Outcome>(operation, fields, "box");
      const mine = { mine: true, text: hestia.lines.at(-1)?.outcome?.secret ? "••••" : said };
      const reply = { mine: false, text: outcome.text ?? "", outcome };
      hestia.lines = [...hestia.lines, mine, reply].slice(-KEPT_LINES);
      if (hestia.draft === said) hestia.draft = "";
      this.input.focus();
    });
  }

  private readonly send = (event?: Event) => {
    event?.preventDefault();
    const text = this.hestia.draft;
    if (text.trim()) void this.exchange(text, "say", { text });
  };

  private readonly typed = () => {
    [this.hestia.draft, this.preview] = [this.input.value, undefined];
  };

  private renderAnswers({ outcome }: Line) {
    const answer = (yes: boolean) =>
      button(
        t(yes ? "yes" : "no"),
        () => this.exchange(t(yes ? "yes" : "no"), "answer", { yes }),
        "tonal",
      );
    return outcome?.yes_no
      ? html`<div class="answers">${answer(true)}${answer(false)}</div>`
      : nothing;
  }

  private renderPreview({ would, text, details = {} }: Preview) {
    return html`<div class="preview">
      <p class="hint">${t(`would.${would}`)}</p>
      ${text ? html`<p>${capital(text)}</p>` : nothing}
      ${Object.entries(details).map(([key, value]) => html`<p>${[known(`detail.${key}`), capital([value].flat().join(", "))].filter(Boolean).join(": ")}</p>`)}
      ${would === "answer" || would === "refuse" ? nothing : button(t("ask.go"), this.send, "tonal")}
    </div>`;
  }

  override render() {
    const { lines, draft } = this.hestia;
    const last = lines.at(-1);
    return html`
      <div role="log">
        ${lines.map(({ mine, text }) => html`<p class="line ${mine ? "mine" : ""}">${text}</p>`)}
      </div>
      ${last ? this.renderAnswers(last) : nothing}
      <form @submit=${this.send}>
        <input
          type=${last?.outcome?.secret ? "password" : "text"}
          autocomplete="off"
          enterkeyhint="send"
          maxlength="6000"
          placeholder=${t("ask.label")}
          aria-label=${t("ask.label")}
          .value=${live(draft)}
          @input=${this.typed}
        />
        ${iconButton({ label: t("ask.preview"), icon: mdiEyeOutline, run: this.look })}
        <button
          class="icon filled"
          title=${t("ask.send")}
          aria-label=${t("ask.send")}
          aria-busy=${this.busy}
        >
          ${icon(mdiSend)}
        </button>
      </form>
      <div role="status">
        ${this.failure ? html`<p class="alert">${this.failure}</p>` : nothing}
        ${this.preview ? this.renderPreview(this.preview) : nothing}
      </div>
    `;
  }
}
