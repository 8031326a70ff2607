/** The chain of models. A key goes to Hestia, and never comes back. */

import {
  mdiArrowDown,
  mdiArrowUp,
  mdiCloudOutline,
  mdiDeleteOutline,
  mdiFlaskOutline,
  mdiServerOutline,
} from "@mdi/js";
import { html, nothing } from "lit";
import { explain, type Hestia } from "../hestia";
import {
  addButton,
  button,
  card,
  type Content,
  dotted,
  field,
  hint,
  list,
  menu,
  row,
  select,
  text,
} from "../parts";
import type { Model, Settings, Verdict } from "../types";
import { t } from "../words";

const OWN = "own";
const NVIDIA = "nvidia";

/** What the last test of each entry has shown. */
export type Trials = Map<string, Content>;

async function trial(hestia: Hestia, subject: object): Promise<Content> {
  const { verdicts } = await hestia
    .call<{ verdicts: Verdict[] }>("models/test", subject)
    .catch((error) => ({ verdicts: [{ ok: false, text: explain(error) }] }));
  return verdicts.map(({ ok, text }) => html`<p class=${ok ? "good" : "bad"}>${text}</p>`);
}

function offerIn(data: FormData) {
  const [url, model, key] = ["url", "model", "key"].map((name) => text(data, name) || undefined);
  return { provider: text(data, "provider"), url, model, key };
}

function addModel(hestia: Hestia, { providers }: Settings) {
  let [names, report]: [string[], Content] = [[], nothing];
  const show = (content: Content) => {
    report = content;
    hestia.overlays.refresh();
  };
  const find = async (data: FormData) => {
    try {
      ({ names } = await hestia.call<{ names: string[] }>("models/list", { offer: offerIn(data) }));
      show(hint(t("model.found", { count: names.length })));
    } catch (error) {
      show(html`<p class="bad">${explain(error)}</p>`);
    }
  };
  const test = async (data: FormData) => {
    show(hint(t("model.testing")));
    show(await trial(hestia, { offer: offerIn(data) }));
  };
  return hestia.overlays.open({
    title: t("add.model"),
    body: (data) => {
      const provider = text(data, "provider") || OWN;
      return [
        select("provider", t("model.provider"), [
          [OWN, t("model.own")],
          ...Object.entries(providers),
        ]),
        provider === OWN
          ? field("url", t("model.url"), {
              required: true,
              placeholder: "http://192.168.1.20:11434/v1",
            })
          : hint(t("model.cloud")),
        field("key", t(provider === OWN ? "model.key_optional" : "model.key"), {
          type: "password",
        }),
        field("model", t(provider === NVIDIA ? "model.name_optional" : "model.name"), {
          required: provider !== NVIDIA && provider !== OWN,
          suggestions: names.map((name) => [name]),
        }),
        html`<div class="chips">
            ${button(t("model.find"), () => find(data), "tonal")}${button(t("model.test"), () => test(data), "tonal")}
          </div>
          <div role="status">${report}</div>`,
      ];
    },
    submit: (data) => hestia.change("models/add", { offer: offerIn(data) }),
  });
}

export function modelsCard(hestia: Hestia, settings: Settings, trials: Trials, redraw: () => void) {
  const entries = settings.models.flatMap(({ entry }) => entry ?? []);
  const order = (entries: string[]) =>
    hestia.press("models/order", { entries, version: settings.version });

  function actions({ entry, name }: Model) {
    if (entry === null) return nothing;
    const [at, others] = [entries.indexOf(entry), entries.filter((each) => each !== entry)];
    const move = (to: number) => () => order([...others.slice(0, to), entry, ...others.slice(to)]);
    const remove = async () =>
      (await hestia.overlays.confirm(t("model.ask_remove", { name }))) && order(others);
    const test = async () => {
      trials.set(entry, t("model.testing"));
      redraw();
      trials.set(entry, await trial(hestia, { entry }));
      redraw();
    };
    return menu(hestia, name, [
      { label: t("model.test"), icon: mdiFlaskOutline, run: test },
      at > 0 && { label: t("model.earlier"), icon: mdiArrowUp, run: move(at - 1) },
      at < others.length && { label: t("model.later"), icon: mdiArrowDown, run: move(at + 1) },
      { label: t("remove"), icon: mdiDeleteOutline, run: remove, danger: true },
    ]);
  }

  const rows = settings.models.map((model, index) =>
    row({
      icon: model.local ? mdiServerOutline : mdiCloudOutline,
      title: `${index + 1}. ${model.name}`,
      lines: [
        dotted(new URL(model.url).host, model.has_key && t("model.has_key")),
        model.problem && html`<span class="bad">${model.problem}</span>`,
        html`<div role="status">${trials.get(model.entry ?? "")}</div>`,
      ],
      look: model.problem ? "trouble" : "",
      end: actions(model),
    }),
  );
  const body = rows.length ? [hint(t("models.hint")), list(rows)] : hint(t("empty.models"));
  return card(
    t("models"),
    body,
    addButton(t("add.model"), () => addModel(hestia, settings)),
  );
}
