"""Languages other than English, on a house of plain data."""

import random
import string
from dataclasses import replace

import pytest
from hassil.expression import Alternative, Group, ListReference, RuleReference, TextChunk
from hassil.intents import RangeSlotList, TextSlotList
from home_assistant_intents import get_intents, get_languages

from hestia.features.base import Result, Step, UnfitError
from hestia.home.actions import Basis
from hestia.home.receipts import Status
from hestia.reflex.language import yes_or_no
from hestia.reflex.questions import Question
from hestia.reflex.reflex import parse
from hestia.reflex.templates import grammar
from hestia.replies.templates import _environment
from tests.support.house import Reader, at_once, build_house, is_sensitive, shown

LANGUAGES = [language for language in get_languages() if language != "en"]

COLOUR = {"supported_color_modes": ["color_temp", "hs"], "min_color_temp_kelvin": 1000}
FAN_MODES = ["auto", "diffuse", "focus", "high", "low", "medium", "middle", "off", "on", "top"]
COVERS = ("awning", "blind", "curtain", "damper", "door", "garage", "gate", "shade", "shutter")
# One of everything, under names that are a word in no language.
SAMPLES = {
    "light": {**COLOUR, "max_color_temp_kelvin": 10000},
    "climate": {"min_temp": -40, "max_temp": 110, "fan_modes": FAN_MODES},
    "media_player": {"supported_features": 2**23 - 1, "state": "playing"},
    "valve": {"supported_features": 7},
    "vacuum": {"supported_features": 2**15 - 1},
    "todo": {"supported_features": 7, "state": "1", "aliases": []},
    "assist_satellite": {"supported_features": 1},
    "sensor": {"state": "21.5", "unit_of_measurement": "°C"},
    "person": {"state": "home"},
    "weather": {
        "state": "sunny",
        **dict.fromkeys(("temperature", "humidity", "wind_speed", "wind_bearing"), 20),
        **dict.fromkeys(("pressure", "uv_index", "cloud_coverage"), 5),
        "temperature_unit": "°C",
        "wind_speed_unit": "km/h",
        "pressure_unit": "hPa",
    },
    **{
        domain: {}
        for domain in (
            *("switch", "fan", "input_boolean", "cover", "lock", "scene", "script", "button"),
            *("input_button", "lawn_mower", "binary_sensor"),
        )
    },
}
NAMES = {domain: f"Zq{string.ascii_lowercase[n]}x" for n, domain in enumerate(SAMPLES)}
ON = {"turn_on", "open_cover", "open_valve", "lock", "press"}
OFF = {"turn_off", "close_cover", "close_valve", "unlock"}
SERVICES = {
    "HassTurnOn": ON,
    "HassTurnOff": OFF,
    "HassLightSet": {"turn_on"},
    "HassSetPosition": {"set_cover_position", "set_valve_position"},
    "HassClimateSetTemperature": {"set_temperature"},
    "HassClimateSetFanMode": {"set_fan_mode"},
    "HassFanSetSpeed": {"set_percentage"},
    "HassSetVolume": {"volume_set"},
    "HassSetVolumeRelative": {"volume_set"},
    "HassMediaPause": {"media_pause"},
    "HassMediaUnpause": {"media_play"},
    "HassMediaNext": {"media_next_track"},
    "HassMediaPrevious": {"media_previous_track"},
    "HassMediaPlayerMute": {"volume_mute"},
    "HassMediaPlayerUnmute": {"volume_mute"},
    "HassMediaSearchAndPlay": {"play_media"},
    "HassVacuumStart": {"start"},
    "HassVacuumReturnToBase": {"return_to_base"},
    "HassVacuumCleanArea": {"clean_area"},
    "HassLawnMowerStartMowing": {"start_mowing"},
    "HassLawnMowerDock": {"dock"},
    "HassBroadcast": {"announce"},
    **dict.fromkeys(("HassListAddItem", "HassShoppingListAddItem"), frozenset({"add_item"})),
    **dict.fromkeys(
        ("HassListCompleteItem", "HassShoppingListCompleteItem"), frozenset({"update_item"})
    ),
    "HassListRemoveItem": {"remove_item"},
}
TIMERS = {
    "HassStartTimer": ("SetTimer",),
    "HassTimerStatus": ("list",),
    "HassPauseTimer": ("pause",),
    "HassUnpauseTimer": ("resume",),
    **dict.fromkeys(("HassCancelTimer", "HassCancelAllTimers"), ("cancel", "stop")),
    **dict.fromkeys(("HassIncreaseTimer", "HassDecreaseTimer"), ("extend",)),
}
TRACK = {"title": "xqz", "media_content_id": "7", "media_content_type": "track"}


def sample_house():
    entities = [(f"{d}.shopping", NAMES[d], "Wvk", dict(more)) for d, more in SAMPLES.items()]
    entities += [(f"cover.{c}", f"Jj{c}", "Wvk", {"device_class": c}) for c in (*COVERS, "window")]
    entities += [("light.elsewhere", "Qqq", "Vvq", COLOUR), ("zone.work", "Qzz", None)]
    read = Reader(build_house({"Kxw": ["Wvk"], "Xxk": ["Vvq"]}, entities))
    read.found["search_media"] = {"result": [TRACK]}
    return read


def say(expression, intents, name, chance):
    """Return one of the sentences that a template stands for."""

    def part(each):
        return say(each, intents, name, chance)

    if isinstance(expression, TextChunk):
        return expression.text
    if isinstance(expression, Alternative):
        return part(chance.choice(expression.items))
    if isinstance(expression, Group):
        return "".join(map(part, expression.items))
    if isinstance(expression, RuleReference):
        return part(intents.expansion_rules[expression.rule_name].expression)
    assert isinstance(expression, ListReference)
    values = intents.slot_lists.get(expression.list_name)
    if isinstance(values, TextSlotList):
        return part(chance.choice(values.values).text_in)
    if isinstance(values, RangeSlotList):
        return "3000" if values.stop > 1000 else str(min(values.stop, 20))
    return {"name": name, "area": "Wvk", "floor": "Kxw", "zone": "Qzz"}.get(
        expression.list_name, "xqz"
    )


def samples(language, each=1):
    """Yield an intent, the domain that was named, and a sentence, for each block of templates."""
    loaded, chance = grammar.load(language), random.Random(language)
    for intents in (loaded.commands, loaded.questions):
        for intent in intents.intents.values():
            step = 4 if intent.name == "HassGetState" else 1  # Its many blocks are much alike.
            for block in (intent.data * each)[::step] if "Timer" not in intent.name else ():
                domains = block.requires_context.get("domain") or ["light"]
                domain = domains if isinstance(domains, str) else chance.choice(domains)
                template = chance.choice(block.sentences).expression
                text = " ".join(say(template, intents, NAMES[domain], chance).split())
                yield intent.name, domain if NAMES[domain] in text else None, text


def fits(intent, domain, reading):
    if intent not in SERVICES:
        return isinstance(reading, Result) and bool(reading.text)
    return isinstance(reading, Step) and all(
        action.service in SERVICES[intent] and domain in (None, action.domain)
        for action in reading.actions
    )


ROOMS = {"Erdgeschoss": ["Küche", "Wohnzimmer", "Flur", "Garage"], "Oben": ["Bad", "Büro"]}
DEVICES = [
    ("light.k_decke", "Decke", "Küche"),
    ("light.k_spots", "Spots", "Küche", COLOUR),
    ("light.w_decke", "Decke", "Wohnzimmer"),
    ("light.steh", "Stehlampe", "Wohnzimmer", {"state": "on", "aliases": ["Leselampe"]}),
    ("light.flur", "Licht", "Flur"),
    ("light.buero", "Bürolicht", "Büro", {"exposed": False}),
    ("light.buero_2", "Schreibtisch", "Büro"),
    ("switch.server", "Server", "Büro", {"exposed": False}),
    ("switch.truhe", "Truhe", "Garage", {"state": "on"}),
    ("fan.bad", "Abluft", "Bad", {"state": "unavailable"}),
    ("cover.vorhang", "Samt", "Wohnzimmer", {"device_class": "curtain"}),
    ("cover.links", "Tor links", "Garage", {"device_class": "garage"}),
    ("cover.rechts", "Tor rechts", "Garage", {"device_class": "garage"}),
    ("lock.haus", "Haustür", "Flur"),
    ("climate.nest", "Nest", "Flur"),
    ("binary_sensor.fenster", "Badfenster", "Bad", {"device_class": "window", "state": "on"}),
    ("media_player.sonos", "Sonos", "Küche", {"supported_features": 2**23 - 1}),
    ("todo.shopping_list", "Einkauf", None, {"supported_features": 7}),
    ("person.zoe", "Zoë", None, {"state": "not_home"}),
]


@pytest.fixture
def haus():
    return Reader(build_house(ROOMS, DEVICES))


def answered(haus, first, second, room=None, language="de"):
    assert isinstance(haus(first, room, language=language), Question)
    return shown(haus.answered(first, second, room, language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_languages_own_sentences_do_what_their_intent_says(language):
    read = sample_house()
    missed, total = [], 0
    for intent, domain, text in samples(language):
        read.found["get_items"] = {"items": [] if "Add" in intent else [{"summary": "xqz"}]}
        reading = read(text, "Wvk", language=language)
        total += 1
        if not fits(intent, domain, reading):
            missed.append(text)
        if not isinstance(reading, Step):
            continue
        services = {action.service for action in reading.actions}
        assert not services & {"HassTurnOn": OFF, "HassTurnOff": ON}.get(intent, set()), text
        assert at_once(reading.run()).text, text
        asked = read(f"{text}?", "Wvk", language=language) if domain == "lock" else None
        assert not isinstance(asked, Step) or asked.basis is not Basis.STATED, text
        if (intent, domain) == ("HassTurnOff", "lock"):
            [unlock] = reading.actions
            assert unlock.name == "lock.unlock", text
            assert is_sensitive(read.house, unlock)

    # Some sentences are in two intents' templates, and some replies are missing or broken.
    assert len(missed) <= total / 10, missed
    assert missed_timers(language) == []
    compile_every_reply(language)  # Here, while the language is loaded.


def missed_timers(language):
    """Return the sentences, one for each intent about timers, that do not mean what it says."""
    loaded, chance, missed = grammar.load(language), random.Random(language), []
    view = sample_house().view("Wvk", language=language)
    for intents in (loaded.timers, loaded.questions):
        for name, intent in intents.intents.items():
            blocks = [each for each in intent.data if "command" not in str(each.metadata)]
            for block in [chance.choice(blocks)] if "Timer" in name and blocks else ():
                text = " ".join(say(block.sentences[0].expression, intents, "", chance).split())
                meanings = (each.meaning for each in parse(text, view))
                if not any(getattr(e, "verb", type(e).__name__) in TIMERS[name] for e in meanings):
                    missed.append(text)
    return missed


def test_every_intent_of_the_installed_templates_is_walked():
    names = {name for language in LANGUAGES for name in get_intents(language)["intents"]}

    assert names == {*SERVICES, *TIMERS, *grammar.QUESTIONS, "HassNevermind"}


def test_a_timer_with_a_command_is_that_command_later(haus):
    [first, *_] = parse("slå av Stehlampe om 5 minutter", haus.view(language="nb"))

    assert (first.meaning.meaning.order.op, first.meaning.start.delay_s) == ("deactivate", 300)


def compile_every_reply(language):
    """Raise unless the sandbox accepts each of a language's templates."""
    loaded = grammar.load(language)
    for intent in (*loaded.commands.intents, *loaded.questions.intents):
        for source in loaded.responses.get(intent, {}).values():
            assert _environment().compile(source, raw=True)


@pytest.mark.parametrize(
    ("language", "text", "room", "calls"),
    [
        ("de", "Schalte bitte das Licht in der Küche ein.", None, "turn_on k_decke,k_spots"),
        ("de", "Leselampe aus", None, "turn_off steh"),
        ("de", "Licht an", "Küche", "turn_on k_decke,k_spots"),
        ("de", "Licht an", "Flur", "turn_on flur"),
        ("de", "Decke an", "Wohnzimmer", "turn_on w_decke"),
        ("de", "Schalte die Decke in der Kuche ein", None, "turn_on k_decke"),
        ("de", "Stelle die Stehlampe auf dreißig Prozent", None, "turn_on steh brightness_pct=30"),
        ("de", "Öffne die Jalousien im Wohnzimmer", None, "open_cover vorhang"),
        ("de", "Setze Milch auf die Einkaufsliste", None, "add_item shopping_list item=Milch"),
        ("de_CH", "Schalte die Stehlampe aus", None, "turn_off steh"),
        ("fr-CA", "Éteins les lumières de la Küche", None, "turn_off k_decke,k_spots"),
        ("fr", "Éteins les lumières", "Küche", "turn_off k_decke,k_spots"),
        ("no", "slå av Stehlampe", None, "turn_off steh"),
        ("zh-Hans", "关闭Stehlampe", None, "turn_off steh"),
    ],
)
def test_commands(haus, language, text, room, calls):
    assert haus.calls(text, room, language=language) == calls


def test_all_lights_are_only_the_exposed_lights(haus):
    calls = haus.calls("Schalte alle Lichter aus", language="de")

    assert calls == "turn_off buero_2,flur,k_decke,k_spots,steh,w_decke"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Schalte die Stehlampe nicht aus"),
        ("de", "Stehlampe aus?"),
        ("de", "Stehlampe noch an"),
        ("de", "Schalte gleich die Stehlampe aus"),
        ("de", "Schalte morgen die Stehlampe aus"),
        ("de", '"Schalte die Stehlampe aus"'),
        ("de", "Schalte das Licht im Keller aus"),
        ("de", "Schalte das Licht im Bad aus"),
        ("de", "Schalte die Stehlampe in der Küche aus"),
        ("de", "Schalte das Bürolicht ein"),
        ("de", "Server starten"),
        ("de", "Spiel keine Musik"),
        ("de", "Spiel Jazz in zehn Minuten"),
        ("de", "Setze Milch nicht auf die Einkaufsliste"),
        ("de", "Timer für 5 Minuten starten"),
        ("fr", "N'éteins pas Stehlampe"),
        ("es", "¿apaga Stehlampe"),
        ("es", "enciende Stehlampe a las 7"),
        ("it", "accendi Stehlampe alle 7"),
        ("nl", "Zet Stehlampe straks uit"),
        ("uk", "вимкни Stehlampe сьогодні"),
        ("el", "σβήσε Stehlampe;"),
        ("tlh", "Stehlampe"),
    ],
)
def test_nothing_is_planned(haus, language, text):
    assert isinstance(haus(text, "Küche", language=language), UnfitError | Result)


def test_a_name_that_holds_a_room_and_a_kind_means_that_device(haus):
    states = haus.house.states
    spots = states["light.k_spots"]
    states["light.k_spots"] = replace(spots, attributes={"friendly_name": "Küchenlicht"})

    assert haus.calls("Küchenlicht an", "Flur", language="de") == "turn_on k_spots"


def test_celsius_is_converted_in_a_fahrenheit_house():
    thermostat = ("climate.nest", "Nest", None, {"min_temp": 45, "max_temp": 95})
    read = Reader(build_house({}, [thermostat]))
    read.house.info = replace(read.house.info, units={"temperature": "°F"})

    calls = read.calls("Stelle die Heizung auf 20 Grad Celsius", language="de")

    assert calls == "set_temperature nest temperature=68"


@pytest.mark.parametrize(("language", "text"), [("zh-CN", "停止"), ("da", "rul låge")])
def test_a_sentence_with_two_meanings_does_neither(language, text):
    assert "can be read as" in sample_house()(text, "Wvk", language=language).reason


def test_the_ending_of_a_room_is_no_number():
    assert sample_house().calls("åbn markise i Wvket", language="da") == "open_cover awning"


def test_a_room_called_the_room_is_not_the_speakers(haus):
    areas = haus.house.areas
    areas["Büro"] = replace(areas["Büro"], aliases=("habitación",))

    calls = haus.calls("prende las luces de la habitación", "Küche", language="es")

    assert calls == "turn_on buero_2"


def test_a_polite_question_acts_but_is_not_enough_for_a_lock(haus):
    text = "Kannst du die Stehlampe ausschalten"

    assert haus(text, language="de").basis is Basis.STATED
    assert haus(f"{text}?", language="de").basis is Basis.INFERRED


def test_only_an_exact_name_unlocks_without_asking(haus):
    assert haus("Entsperre die Haustür", language="de").basis is Basis.STATED
    assert haus("Entsperre die Haustur", language="de").basis is Basis.INFERRED


def test_a_room_without_the_kind_does_not_borrow_anothers(haus):
    assert haus("Öffne die Vorhänge", "Küche", language="de").text == "Meinst du Samt?"
    assert answered(haus, "Öffne die Vorhänge", "ja bitte", "Küche") == "open_cover vorhang"


@pytest.mark.parametrize(
    ("first", "second", "calls"),
    [
        ("Decke an", "die in der Küche", "turn_on k_decke"),
        ("Decke an", "die zweite", "turn_on w_decke"),
        ("Decke an", "beide", "turn_on k_decke,w_decke"),
        ("Decke an", "Stehlampe aus", "turn_off steh"),
        ("Öffne das Garagentor in der Garage", "links", "open_cover links"),
        ("Öffne die Tür in der Garage", "das rechts", "open_cover rechts"),
        ("Stelle Nest auf 50 Grad", "auf 21,5 Grad", "set_temperature nest temperature=21.5"),
        ("Stelle die Stehlampe auf 150 Prozent", "50%", "turn_on steh brightness_pct=50"),
    ],
)
def test_an_answer_completes_the_request(haus, first, second, calls):
    assert answered(haus, first, second) == calls


@pytest.mark.parametrize("second", ["nicht die in der Küche", "Küche?", "im Bad", "ja", "egal"])
def test_any_other_answer_picks_nothing(haus, second):
    assert isinstance(answered(haus, "Decke an", second), UnfitError | Result)


@pytest.mark.parametrize(
    ("language", "text", "reply"),
    [
        ("de", "Ist die Stehlampe noch an?", "Ja"),
        ("de", "Ist ein Fenster offen?", "Ja, Badfenster"),
        ("de", "Ist die Abluft aus?", "Abluft ist nicht erreichbar."),
        ("de", "Wie warm ist es im Flur?", "19 Grad"),
        ("fr", "Où est Zoë ?", "Zoë est à l'extérieur."),
        ("nl", "Is Truhe uit?", "Nee, die is aan"),
    ],
)
def test_questions(haus, language, text, reply):
    assert haus(text, language=language).text == reply


def test_a_title_that_lacks_some_of_the_words_needs_a_yes(haus):
    found = {"title": "Jazz Classics", "media_content_id": "7", "media_content_type": "album"}
    haus.found["search_media"] = {"result": [found]}

    assert haus("Spiel Jazz", "Küche", language="de").basis is not Basis.DOUBTED
    assert haus("Spiel Jazz im Keller", "Küche", language="de").basis is Basis.DOUBTED


def test_a_device_that_the_house_lacks_is_not_played_as_a_song(haus):
    found = {"title": "Waschmaschine", "media_content_id": "7", "media_content_type": "track"}
    haus.found["search_media"] = {"result": [found]}

    assert haus("Waschmaschine starten", "Küche", language="de").basis is Basis.DOUBTED


def test_a_new_name_is_known_once_the_layout_changes(haus):
    assert isinstance(haus("Glühwurm aus", language="de"), UnfitError)
    entries = haus.house.entries
    entries["light.steh"] = replace(entries["light.steh"], aliases=("Glühwurm",))
    haus.house.layout += 1

    assert haus.calls("Glühwurm aus", language="de") == "turn_off steh"


@pytest.mark.parametrize(
    ("language", "yes", "no"),
    [
        ("de", "Ja, natürlich.", "Ja, aber nicht jetzt"),
        ("fr", "Oui, s'il te plaît", "Oui mais non"),
        ("es", "Sí, por favor", "¿Sí?"),
        ("nl", "Ja, doe maar", "Ja nee"),
        ("it", "Sì, d'accordo", "Sì, domani"),
    ],
)
def test_only_a_plain_yes_agrees(language, yes, no):
    assert yes_or_no(yes, language) is True
    assert not yes_or_no(no, language)


def test_a_blind_that_is_still_moving_is_not_called_open(haus):
    plan = haus("Öffne Samt", language="de")
    assert at_once(plan.run()).text == "geöffnet"

    haus.status = Status.UNDER_WAY
    assert at_once(plan.run()).text == "Ich öffne Samt."
