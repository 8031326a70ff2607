/** The persona, and the export and import of the brain. Each shows its plan first. */

import { html, nothing } from "lit";
import { explain, type Hestia } from "../hestia";
import { button, card, field, hint, text } from "../parts";
import type { ImportPlan } from "../types";
import { t } from "../words";

/** Home Assistant takes no message over 4 MiB, and base64 adds a third. */
const MAX_BUNDLE_BYTES = 3_000_000;
const EXCERPT_CHARS = 300;

export interface Persona {
  text: string;
  default: string;
  version: string;
}

const excerpt = (text: string) =>
  text.length > EXCERPT_CHARS ? `${text.slice(0, EXCERPT_CHARS)}…` : text;

const group = (title: string, items: string[]) =>
  items.length
    ? html`<div>
        <h3>${title}</h3>
        <ul>
          ${items.map((item) => html`<li>${item}</li>`)}
        </ul>
      </div>`
    : nothing;

export function personaCard(hestia: Hestia, persona: Persona, latest: () => Persona | undefined) {
  const edit = () =>
    hestia.overlays.open({
      title: t("persona"),
      body: () =>
        field("text", t("persona.hint"), {
          value: persona.text,
          placeholder: persona.default,
          rows: 10,
        }),
      submit: (data, overwrite) =>
        hestia.change("persona/save", {
          text: text(data, "text"),
          version: overwrite ? undefined : persona.version,
        }),
      current: () => excerpt(latest()?.text ?? ""),
    });
  const shown = html`<div class="body">
    <p class="title">${excerpt(persona.text.trim() || persona.default)}</p>
    ${hint(t("persona.hint"))}
  </div>`;
  return card(t("persona"), shown, button(t("edit"), edit));
}

async function exportBrain(hestia: Hestia) {
  const made = await hestia.call<{ bundle: string; files: string[]; left_out: string[] }>(
    "brain/export",
  );
  await hestia.overlays.open({
    title: t("brain.export"),
    label: t("brain.download"),
    body: () => [
      hint(t("brain.unencrypted")),
      group(t("brain.files"), made.files),
      group(t("brain.left_out"), made.left_out),
    ],
    submit: () => {
      const bytes = Uint8Array.from(atob(made.bundle), (each) => each.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([bytes]));
      Object.assign(document.createElement("a"), { href, download: "hestia.uniqent" }).click();
      return Promise.resolve(true);
    },
  });
}

async function importBrain(hestia: Hestia, file: File) {
  if (file.size > MAX_BUNDLE_BYTES) return hestia.overlays.toast(t("brain.too_large"));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const bundle = btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""));
  const plan = await hestia.call<ImportPlan>("brain/plan", { bundle });
  const needs = plan.credentials.filter(({ stored }) => !stored);
  const signed = t(plan.known ? "brain.known" : "brain.unknown", { key: plan.signer ?? "" });
  await hestia.overlays.open({
    title: t("brain.import"),
    label: t("brain.import"),
    body: () => [
      html`<p>${plan.name} · ${plan.author}</p>`,
      plan.signer ? hint(signed) : html`<p class="alert">${t("brain.unsigned")}</p>`,
      group(
        t("brain.files"),
        plan.writes.map((each) => `${each.path} (${t(`brain.${each.change}`)}): ${each.summary}`),
      ),
      group(t("brain.servers"), plan.servers),
      group(t("routines"), plan.routines),
      group(t("brain.paused"), plan.paused),
      group(t("brain.warnings"), plan.warnings),
      needs.map(({ ref, label, required }) => field(ref, label, { type: "password", required })),
    ],
    submit: (data) => {
      const credentials = Object.fromEntries(needs.map(({ ref }) => [ref, text(data, ref)]));
      return hestia.change("brain/import", { bundle, version: plan.version, credentials });
    },
  });
}

export function brainCard(hestia: Hestia) {
  const report = (error: unknown) => hestia.overlays.toast(explain(error));
  const choose = () => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => input.files?.[0] && importBrain(hestia, input.files[0]).catch(report);
    input.click();
  };
  const rollBack = async () =>
    (await hestia.overlays.confirm(t("brain.ask_rollback"))) && hestia.press("brain/rollback", {});
  return card(
    t("brain"),
    html`<div class="body">
      ${hint(t("brain.hint"))}
      <div class="buttons">
        ${button(t("brain.export"), () => exportBrain(hestia).catch(report), "tonal")}
        ${button(t("brain.import"), choose, "tonal")} ${button(t("brain.rollback"), rollBack)}
      </div>
    </div>`,
  );
}
