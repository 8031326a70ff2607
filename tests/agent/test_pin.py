"""A PIN stays out of prompts and records, however it is said."""

import json
from dataclasses import replace

from hestia.agent.declined import DeclinedLog
from tests.support.hestia import PERSON, running

PIN = {"home": {"pin": "1234"}}
SPEAKER = replace(PERSON, device_id="satellite")
SAID = [
    ("en", "the code is ", "twelve thirty-four"),
    ("en", "the code is ", "Twelve, thirty four"),
    ("en", "the code is ", "12 thirty-four"),
    ("en", "the code is ", "12:34"),
    ("en", "my pin is ", "twelve hundred and thirty four"),
    ("en", "my pin is ", "one thousand two hundred thirty-four"),
    ("en", "let me in, would you, it's ", "one twenty-three four"),
    ("en", "", "twelve thirty four"),
    ("de", "der Code ist ", "zwölf vierunddreißig"),
    ("de", "die Geheimzahl lautet ", "eintausendzweihundertvierunddreißig"),
    ("de", "mach mal die Haustür auf mit ", "eins zwo drei vier"),
    ("fr", "le code est ", "douze trente-quatre"),
    ("fr", "le code est ", "mille deux cent trente quatre"),
    ("es", "el código es ", "doce treinta y cuatro"),
    ("es", "la clave es ", "mil doscientos treinta y cuatro"),
    ("it", "il codice è ", "milleduecentotrentaquattro"),
    ("nl", "de pincode is ", "twaalf vierendertig"),
    ("en", "she said to get in with ", "twelve thirty-four"),
    ("sv", "hon sa att portkoden är ", "tolv trettiofyra"),
    ("pt", "ela disse que a senha é ", "doze trinta e quatro"),
    ("ru", "мой пароль от входа это ", "двенадцать тридцать четыре"),
    ("pl", "kod to ", "dwanaście trzydzieści cztery"),
]


async def test_a_pin_that_is_said_unasked_is_masked(model, hestia_with):
    model.always("Hm.")
    wrong = [("en", "the code is ", "double four oh seven"), ("xx", "code ", "ten ten")]
    async with hestia_with(PIN) as talk:
        for language, lead, number in SAID + wrong:
            await talk(f"{lead}{number}", replace(SPEAKER, language=language))

            assert model.requests[-1]["messages"][-1]["content"].startswith(f"{lead}[PIN]\n")
            declined = await DeclinedLog(talk.app.store).recent(1)
            kept = [await talk.app.agent.history("session"), declined[0].text]
            assert number not in json.dumps(kept, ensure_ascii=False)


async def test_it_is_taken_in_each_of_those_ways_when_it_is_asked_for(hass, model, hestia_with):
    async with hestia_with(PIN) as talk:
        for language, _, number in SAID:
            model.call(
                "ha_call_service",
                {"domain": "lock", "service": "unlock", "entity_id": "lock.front_door"},
            )
            origin = replace(SPEAKER, language=language)
            assert (await talk("xyzzy", origin)).needs_secret

            assert (await talk(number, origin)).receipts, number


async def test_times_and_other_numbers_are_kept(model, tmp_path):
    model.always("For when?")
    async with running(tmp_path, model.environ, PIN) as talk:
        for text in (
            "what happened in nineteen sixty-six",
            "should the door be shut at ten thirty",
            "eleven forty-five",
            "someone often opens the door to one or two",
        ):
            await talk(text)

            assert model.requests[-1]["messages"][-1]["content"].startswith(text)
        assert "11:30" in (await talk("set an alarm for eleven thirty")).text
