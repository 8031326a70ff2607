/** The rows and the forms of watches and routines. */

import {
  mdiDeleteOutline,
  mdiEyeOutline,
  mdiPause,
  mdiPencilOutline,
  mdiPlay,
  mdiPlaylistPlay,
  mdiShieldAlertOutline,
} from "@mdi/js";
import { html, nothing } from "lit";
import type { Hestia } from "../hestia";
import {
  check,
  dotted,
  field,
  hint,
  iconButton,
  menu,
  placeName,
  placeSelect,
  row,
  text,
  whose,
} from "../parts";
import type { Place, Routine, Watch } from "../types";
import { capital, t } from "../words";

const NUMBERS = ["above", "below", "minutes"] as const;

export function watchRow(
  hestia: Hestia,
  watch: Watch,
  latest: () => { watches: Watch[]; places: Place[] } | undefined,
) {
  const { id, version, paused } = watch;
  const change = (verb: string) => () => hestia.press("watches/change", { id, version, verb });
  const name = watch.private ? t("private") : capital(watch.summary);
  const free = !watch.private && !watch.vital;
  const toggle = paused
    ? { label: t("resume"), icon: mdiPlay, run: change("resume") }
    : { label: t("pause"), icon: mdiPause, run: change("pause") };
  const edit = () =>
    hestia.overlays.open({
      title: t("edit"),
      body: () => [
        hint(name),
        NUMBERS.filter((key) => key in watch.fields).map((key) =>
          field(key, t(`watch.${key}`), {
            type: "number",
            value: watch.fields[key],
            required: true,
          }),
        ),
        "note" in watch.fields
          ? field("note", t("watch.note"), { value: watch.fields.note })
          : nothing,
        watch.alerts ? placeSelect(latest()?.places ?? [], watch.place) : nothing,
        check("standing", t("watch.standing"), watch.fields.standing),
      ],
      submit: (data, overwrite) => {
        const numbers = NUMBERS.filter((key) => data.has(key)).map(
          (key) => [key, Number(text(data, key))] as const,
        );
        const place = text(data, "place");
        return hestia.change("watches/edit", {
          id,
          version: overwrite ? undefined : version,
          ...Object.fromEntries(numbers),
          note: data.has("note") ? text(data, "note") : undefined,
          standing: data.has("standing"),
          place: place && place !== watch.place.key ? place : undefined,
        });
      },
      current: () => latest()?.watches.find((each) => each.id === id)?.summary,
    });
  return row({
    icon: watch.vital ? mdiShieldAlertOutline : mdiEyeOutline,
    title: name,
    lines: [
      dotted(paused && t("paused"), watch.alerts && placeName(watch.place), whose(watch)),
      watch.lost.length > 0 &&
        html`<span class="bad">${t("watch.lost", { names: watch.lost.join(", ") })}</span>`,
    ],
    look: watch.lost.length ? "trouble" : paused ? "off" : "",
    end: [
      free || (paused && !watch.private) ? iconButton(toggle, name) : nothing,
      menu(hestia, name, [
        free && { label: t("edit"), icon: mdiPencilOutline, run: edit },
        { label: t("delete"), icon: mdiDeleteOutline, run: change("cancel"), danger: true },
      ]),
    ],
  });
}

export const addWatch = (hestia: Hestia) =>
  hestia.overlays.open({
    title: t("add.watch"),
    body: () => [field("text", t("watch.sentence"), { required: true }), hint(t("empty.watches"))],
    submit: (data) => hestia.change("watches/add", { text: text(data, "text") }),
  });

export const editRoutine = (
  hestia: Hestia,
  latest: () => Routine[] | undefined,
  routine?: Routine,
) =>
  hestia.overlays.open({
    title: t(routine ? "edit" : "add.routine"),
    body: () => [
      field("name", t("field.said"), { value: routine?.name, required: true }),
      field("steps", t("routine.steps"), {
        value: routine?.steps.join("\n"),
        rows: 5,
        required: true,
      }),
    ],
    submit: (data, overwrite) =>
      hestia.change("routines/save", {
        id: routine?.name,
        version: overwrite ? undefined : routine?.version,
        name: text(data, "name"),
        steps: text(data, "steps").split("\n"),
      }),
    current: () =>
      latest()
        ?.find(({ name }) => name === routine?.name)
        ?.steps.join("; "),
  });

export function routineRow(hestia: Hestia, routine: Routine, latest: () => Routine[] | undefined) {
  const { name, version } = routine;
  const forget = () => hestia.press("routines/forget", { id: name, version });
  return row({
    icon: mdiPlaylistPlay,
    title: capital(name),
    lines: [routine.steps.map(capital).join(" · "), whose(routine)],
    end: [
      iconButton(
        { label: t("run"), icon: mdiPlay, run: () => hestia.press("say", { text: name }) },
        name,
      ),
      menu(hestia, name, [
        {
          label: t("edit"),
          icon: mdiPencilOutline,
          run: () => editRoutine(hestia, latest, routine),
        },
        { label: t("delete"), icon: mdiDeleteOutline, run: forget, danger: true },
      ]),
    ],
  });
}
