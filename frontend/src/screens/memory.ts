import {
  mdiAccountOutline,
  mdiDeleteOutline,
  mdiFormatQuoteOpen,
  mdiHomeOutline,
  mdiPencilOutline,
} from "@mdi/js";
import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type { Hestia } from "../hestia";
import {
  addButton,
  button,
  card,
  check,
  dotted,
  field,
  hint,
  list,
  menu,
  row,
  search,
  text,
  whose,
} from "../parts";
import { Screen } from "../screen";
import type { Fact, Phrase, Topic } from "../types";
import { capital, t } from "../words";
import { brainCard, type Persona, personaCard } from "./brain";

const PAGE = 50;

interface Data {
  facts: Fact[];
  count: number;
  phrases: Phrase[];
  persona?: Persona;
}

/** Open the form for a phrase, which is new if it has no version. */
export const teach = (
  hestia: Hestia,
  phrase: Partial<Phrase>,
  current?: () => string | undefined,
) =>
  hestia.overlays.open({
    title: t(phrase.version ? "edit" : "add.phrase"),
    body: () => [
      field("said", t("field.said"), { value: phrase.said, required: true }),
      field("meant", t("field.meant"), { value: phrase.meant, required: true }),
      hint(t("phrase.hint")),
    ],
    submit: (data, overwrite) =>
      hestia.change("phrases/change", {
        id: phrase.version && phrase.said,
        version: overwrite ? undefined : phrase.version,
        said: text(data, "said"),
        meant: text(data, "meant"),
      }),
    current,
  });

@customElement("hestia-memory")
export class Memory extends Screen<Data> {
  protected topics: Topic[] = ["activity"];
  private search = "";
  private limit = PAGE;

  protected async load() {
    const { hestia, search, limit } = this;
    const persona = hestia.admin ? await hestia.call<Persona>("persona") : undefined;
    return { ...(await hestia.call<Data>("memory", { search, limit })), persona };
  }

  private editFact(fact?: Fact) {
    return this.hestia.overlays.open({
      title: t(fact ? "edit" : "add.fact"),
      body: () => [
        field("text", t("field.fact"), { value: fact?.text, rows: 3, required: true }),
        fact ? nothing : check("shared", t("field.shared")),
      ],
      submit: (data) =>
        fact
          ? this.hestia.change("facts/change", { id: fact.id, text: text(data, "text") })
          : this.hestia.change("facts/add", {
              text: text(data, "text"),
              shared: data.has("shared"),
            }),
    });
  }

  private actions(subject: string, edit: () => unknown, forget: () => unknown) {
    return menu(this.hestia, subject, [
      { label: t("edit"), icon: mdiPencilOutline, run: edit },
      { label: t("forget"), icon: mdiDeleteOutline, run: forget, danger: true },
    ]);
  }

  private fact(fact: Fact) {
    const forget = () => this.hestia.press("facts/change", { id: fact.id });
    return row({
      icon: fact.shared ? mdiHomeOutline : mdiAccountOutline,
      title: capital(fact.text),
      lines: [dotted(whose({ ...fact, owner: null }), fact.outside && t("fact.outside"))],
      end: this.actions(fact.text, () => this.editFact(fact), forget),
    });
  }

  private phrase(phrase: Phrase) {
    const { said, version } = phrase;
    const current = () => this.data?.phrases.find((each) => each.said === said)?.meant;
    const forget = () => this.hestia.press("phrases/change", { id: said, version });
    return row({
      icon: mdiFormatQuoteOpen,
      title: capital(said),
      lines: [`→ ${phrase.meant}`],
      end: this.actions(said, () => teach(this.hestia, phrase, current), forget),
    });
  }

  private narrow(search: string, limit: number) {
    [this.search, this.limit] = [search, limit];
    void this.reload();
  }

  protected show({ facts, count, phrases, persona }: Data) {
    const { hestia } = this;
    const more = button(t("show_more"), () => this.narrow(this.search, this.limit + PAGE));
    return html`${search((text) => this.narrow(text, PAGE))}
      <div class="columns">
        ${card(
          t("facts"),
          [
            list(
              facts.map((fact) => this.fact(fact)),
              t(this.search ? "empty.found" : "empty.facts"),
            ),
            count > facts.length ? more : nothing,
          ],
          addButton(t("add.fact"), () => this.editFact()),
        )}
        <div class="column">
          ${card(
            t("phrases"),
            list(
              phrases.map((phrase) => this.phrase(phrase)),
              t(this.search ? "empty.found" : "empty.phrases"),
            ),
            addButton(t("add.phrase"), () => teach(hestia, {})),
          )}
          ${persona ? [personaCard(hestia, persona, () => this.data?.persona), brainCard(hestia)] : nothing}
        </div>
      </div>`;
  }
}
