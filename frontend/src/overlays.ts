/** Forms, questions, menus and the toast. They outlive a screen, and an outage. */

import { html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { codeOf, explain } from "./hestia";
import { type Action, button, type Content, icon } from "./parts";
import { controls, overlays } from "./styles";
import { t } from "./words";

const TOAST_MS = 12_000;

export interface Form {
  title: string;
  label?: string;
  /** Gets what the fields hold, which is nothing at first. */
  body(data: FormData): Content;
  /** `overwrite` is set once the user has been told of another's edit. False keeps it open. */
  submit(data: FormData, overwrite: boolean): Promise<boolean>;
  /** What the item says now, to show beside a conflict. */
  current?(): string | undefined;
}

@customElement("hestia-overlays")
export class Overlays extends LitElement {
  static override styles = [controls, overlays];

  @state() private form?: Form;
  @state() private failure?: unknown;
  @state() private busy = false;
  @state() private question = "";
  @state() private actions: Action[] = [];
  @state() private message?: { text: string; undo?: () => void };
  @query("#form") private formDialog!: HTMLDialogElement;
  @query("#question") private questionDialog!: HTMLDialogElement;
  @query("#menu") private menuDialog!: HTMLDialogElement;
  private data = new FormData();
  private hiding?: number;

  async open(form: Form) {
    [this.form, this.failure, this.data] = [form, undefined, new FormData()];
    await this.updateComplete;
    this.formDialog.showModal();
    this.refresh();
  }

  /** Draw the open form again, as when something that it has asked for arrives. */
  refresh() {
    const form = this.formDialog.querySelector("form");
    this.data = new FormData(form ?? undefined);
    this.requestUpdate();
  }

  async confirm(question: string): Promise<boolean> {
    const dialog = this.questionDialog;
    [this.question, dialog.returnValue] = [question, ""];
    await this.updateComplete;
    dialog.showModal();
    await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
    return dialog.returnValue === "yes";
  }

  async menu(anchor: HTMLElement, actions: Action[]) {
    this.actions = actions;
    await this.updateComplete;
    const [dialog, from] = [this.menuDialog, anchor.getBoundingClientRect()];
    dialog.showModal();
    dialog.style.top = `${Math.min(from.bottom, innerHeight - dialog.offsetHeight - 8)}px`;
    dialog.style.left = `${Math.max(8, from.right - dialog.offsetWidth)}px`;
  }

  toast(text: string, undo?: () => void) {
    clearTimeout(this.hiding);
    this.message = { text, undo };
    this.hiding = setTimeout(() => (this.message = undefined), TOAST_MS);
  }

  private readonly submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const { form } = this;
    if (this.busy || !form) return;
    const overwrite = codeOf(this.failure) === "conflict";
    [this.busy, this.failure] = [true, undefined];
    try {
      const done = await form.submit(new FormData(event.target as HTMLFormElement), overwrite);
      if (done && form === this.form) this.formDialog.close();
    } catch (error) {
      if (form === this.form) this.failure = error ?? {};
      else this.toast(explain(error));
    }
    this.busy = false;
  };

  private readonly onMenuKey = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const items = [...this.menuDialog.querySelectorAll("button")];
    const at = items.indexOf(event.target as HTMLButtonElement);
    if (!step) return;
    event.preventDefault();
    items.at((at + step) % items.length)?.focus();
  };

  private renderForm(form: Form) {
    const conflict = codeOf(this.failure) === "conflict";
    const current = conflict && form.current?.();
    return html`<form @submit=${this.submit} @input=${() => this.refresh()}>
      <h2 id="title">${form.title}</h2>
      <div class="fields">${form.body(this.data)}</div>
      ${
        this.failure
          ? html`<p class="alert" role="alert">
              ${explain(this.failure)} ${current ? t("conflict.now", { text: current }) : nothing}
            </p>`
          : nothing
      }
      <div class="buttons">
        ${button(t("cancel"), () => this.formDialog.close())}
        <button class="filled" aria-busy=${this.busy}>
          ${conflict && !form.label ? t("conflict.overwrite") : (form.label ?? t("save"))}
        </button>
      </div>
    </form>`;
  }

  override render() {
    const { form, message } = this;
    const undo = () => {
      this.message = undefined;
      message?.undo?.();
    };
    const closed = () => this.formDialog.open || (this.form = undefined);
    const pick = (action: Action) => {
      this.menuDialog.close();
      action.run();
    };
    return html`
      <dialog id="form" aria-labelledby="title" @close=${closed}>
        ${form ? keyed(form, this.renderForm(form)) : nothing}
      </dialog>
      <dialog id="question" role="alertdialog" aria-labelledby="asked">
        <form method="dialog">
          <p id="asked">${this.question}</p>
          <div class="buttons">
            <button value="no">${t("no")}</button>
            <button value="yes" class="filled">${t("yes")}</button>
          </div>
        </form>
      </dialog>
      <dialog
        id="menu"
        aria-label=${t("more")}
        @click=${() => this.menuDialog.close()}
        @keydown=${this.onMenuKey}
      >
        ${this.actions.map(
          (action) =>
            html`<button class=${action.danger ? "danger" : ""} @click=${() => pick(action)}>
              ${icon(action.icon)}${action.label}
            </button>`,
        )}
      </dialog>
      <div class="toasts" role="status">
        ${
          message
            ? html`<div class="toast">
                <span>${message.text}</span>${message.undo ? button(t("undo"), undo) : nothing}
              </div>`
            : nothing
        }
      </div>
    `;
  }
}
