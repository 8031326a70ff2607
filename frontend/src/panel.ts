/** The panel in Home Assistant's sidebar: its toolbar, its tabs, and the state of the link. */

import {
  mdiBrain,
  mdiCalendarClockOutline,
  mdiChatQuestionOutline,
  mdiCogOutline,
  mdiHistory,
  mdiMenu,
  mdiWhiteBalanceSunny,
} from "@mdi/js";
import { html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { COMMAND, Hestia } from "./hestia";
import "./overlays";
import type { Overlays } from "./overlays";
import { icon, iconButton } from "./parts";
import "./screens/activity";
import "./screens/guide";
import "./screens/memory";
import "./screens/planned";
import "./screens/settings";
import "./screens/today";
import { controls, frame } from "./styles";
import type { Hass, News } from "./types";
import { follow, t } from "./words";

const ROOT = "/hestia";
const RESUBSCRIBE_MS = 3000;
const TABS = {
  today: mdiWhiteBalanceSunny,
  planned: mdiCalendarClockOutline,
  activity: mdiHistory,
  memory: mdiBrain,
  guide: mdiChatQuestionOutline,
  settings: mdiCogOutline,
};
type Tab = keyof typeof TABS;

const SCREENS: Record<Tab, (hestia: Hestia) => unknown> = {
  today: (hestia) => html`<hestia-today .hestia=${hestia}></hestia-today>`,
  planned: (hestia) => html`<hestia-planned .hestia=${hestia}></hestia-planned>`,
  activity: (hestia) => html`<hestia-activity .hestia=${hestia}></hestia-activity>`,
  memory: (hestia) => html`<hestia-memory .hestia=${hestia}></hestia-memory>`,
  guide: (hestia) => html`<hestia-guide .hestia=${hestia}></hestia-guide>`,
  settings: (hestia) => html`<hestia-settings .hestia=${hestia}></hestia-settings>`,
};

@customElement("hestia-panel")
export class Panel extends LitElement {
  static override styles = [controls, frame];

  @property({ attribute: false }) hass!: Hass;
  @property({ type: Boolean, reflect: true }) narrow = false;
  @property({ attribute: false }) route?: { path: string };
  @query("hestia-overlays") overlays!: Overlays;
  @state() private servers?: News["servers"];
  @state() private hestia?: Hestia;
  @state() private profile = "";
  private subscription?: Promise<() => unknown>;

  go(path: string) {
    history.pushState(null, "", path.startsWith("/") ? path : `${ROOT}/${path}`);
    dispatchEvent(new CustomEvent("location-changed", { detail: { replace: false } }));
  }

  override connectedCallback() {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.subscription?.then((stop) => stop()).catch(() => undefined);
    this.subscription = undefined;
  }

  override shouldUpdate(changed: PropertyValues) {
    if (!this.hass) return false;
    const sidebar = (changed.get("hass") as Hass | undefined)?.dockedSidebar;
    this.profile = follow(this.hass);
    if (this.isConnected) this.subscription ??= this.subscribe();
    // `hass` is new with each change of any state in the house.
    return !changed.has("hass") || changed.size > 1 || sidebar !== this.hass.dockedSidebar;
  }

  /** After a restart, Home Assistant takes connections before it knows the integration. */
  private async subscribe(): Promise<() => unknown> {
    const { connection } = this.hass;
    const renew = () => {
      connection.removeEventListener("ready", renew);
      if (this.isConnected) this.subscription = this.subscribe();
    };
    while (this.isConnected) {
      try {
        const message = { type: `${COMMAND}/subscribe` };
        const stop = await connection.subscribeMessage(this.hear, message, { resubscribe: false });
        connection.addEventListener("ready", renew);
        return () => {
          connection.removeEventListener("ready", renew);
          return stop();
        };
      } catch {
        await new Promise((later) => setTimeout(later, RESUBSCRIBE_MS));
      }
    }
    return () => undefined;
  }

  private readonly hear = ({ servers, changed }: News) => {
    this.servers = servers;
    const server = servers.find(({ id }) => id === this.hestia?.server) ?? servers[0];
    if (server && server.id !== this.hestia?.server) this.choose(server.id);
    if (!this.hestia) return;
    this.hestia.link = server?.link ?? "down";
    for (const listener of this.hestia.listeners) listener(changed[this.hestia.server] ?? []);
  };

  private choose(id: string) {
    this.hestia = new Hestia(id, this);
    this.hestia.link = this.servers?.find((server) => server.id === id)?.link ?? "down";
  }

  private renderTabs(tabs: Tab[], current: Tab) {
    const open = (event: MouseEvent, tab: Tab) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.go(tab);
    };
    return html`<nav aria-label="Hestia">
      ${tabs.map(
        (tab) =>
          html`<a
            href="${ROOT}/${tab}"
            aria-current=${tab === current ? "page" : "false"}
            @click=${(event: MouseEvent) => open(event, tab)}
          >
            ${icon(TABS[tab])}<span>${t(`tab.${tab}`)}</span>
          </a>`,
      )}
    </nav>`;
  }

  private renderServers(servers: News["servers"]) {
    const choose = (event: Event) => this.choose((event.target as HTMLSelectElement).value);
    return html`<select aria-label=${t("server")} @change=${choose}>
      ${servers.map(
        ({ id, title }) =>
          html`<option value=${id} ?selected=${id === this.hestia?.server}>${title}</option>`,
      )}
    </select>`;
  }

  override render() {
    const { hestia, servers = [] } = this;
    const admin = this.hass.user?.is_admin;
    const tabs = (Object.keys(TABS) as Tab[]).filter((tab) => admin || tab !== "settings");
    const tab = tabs.find((each) => this.route?.path === `/${each}`) ?? "today";
    const link = hestia?.link ?? (this.servers ? "down" : "connecting");
    const toggle = () =>
      this.dispatchEvent(new Event("hass-toggle-menu", { bubbles: true, composed: true }));
    return html`
      <header>
        ${
          this.narrow || this.hass.dockedSidebar === "always_hidden"
            ? iconButton({ label: t("sidebar"), icon: mdiMenu, run: toggle })
            : nothing
        }
        <h1>Hestia</h1>
        ${servers.length > 1 ? this.renderServers(servers) : nothing}
      </header>
      ${this.renderTabs(tabs, tab)}
      <main>
        <div class="page">
          ${
            link === "live" || link === "connecting"
              ? nothing
              : html`<p class="alert" role="alert">${t(`link.${link}`)}</p>`
          }
          ${link === "connecting" ? html`<p class="waiting">${t("link.connecting")}</p>` : nothing}
          ${hestia ? keyed(hestia.server + this.profile, SCREENS[tab](hestia)) : nothing}
        </div>
      </main>
      ${keyed(this.profile, html`<hestia-overlays></hestia-overlays>`)}
    `;
  }
}
