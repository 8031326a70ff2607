/** A screen loads its data when it opens, and again whenever Hestia reports a change. */

import { html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { explain, type Hestia } from "./hestia";
import { button, type Content } from "./parts";
import { cards, controls } from "./styles";
import type { Topic } from "./types";
import { t } from "./words";

export abstract class Screen<Data> extends LitElement {
  static override styles = [controls, cards];

  @property({ attribute: false }) hestia!: Hestia;
  @state() protected data?: Data;
  @state() private failure?: unknown;
  private loading = false;
  private stale = false;

  protected abstract topics: Topic[];
  protected abstract load(): Promise<Data>;
  protected abstract show(data: Data): Content;

  override connectedCallback() {
    super.connectedCallback();
    this.hestia.listeners.add(this.onChange);
    void this.reload();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.hestia.listeners.delete(this.onChange);
  }

  private readonly onChange = (topics: Topic[]) => {
    if (topics.some((topic) => this.topics.includes(topic))) void this.reload();
  };

  /** One load runs at a time, so an old answer never replaces a newer one. */
  protected async reload() {
    this.stale = true;
    if (this.loading) return;
    this.loading = true;
    while (this.stale && this.hestia.link === "live") {
      this.stale = false;
      try {
        [this.data, this.failure] = [await this.load(), undefined];
      } catch (error) {
        this.failure = error ?? {};
      }
    }
    this.loading = false;
    this.hestia.overlays.refresh();
  }

  override render() {
    // The panel itself speaks of an outage.
    const failed = this.failure && this.hestia.link === "live";
    return html`${
      failed
        ? html`<p class="alert" role="alert">
            ${explain(this.failure)} ${button(t("retry"), () => this.reload())}
          </p>`
        : nothing
    }
    ${this.data === undefined ? nothing : this.show(this.data)}`;
  }
}
