"""Sums, dates, the time elsewhere, small talk and fades. It is Monday 4 March 2030, 17:10 UTC."""

from hestia.origin import HTTP, Origin

ANSWERS = {
    "what's 15% of 80": "That is 12.",
    "what is 2 plus 3 times 4": "That is 14.",
    "10 - 3 - 2": "That is 5.",
    "what's 1,200 divided by 7": "That is about 171.4286.",
    "what is three point one four times two": "That is 6.28.",
    "20% off 50": "That is 40.",
    "what percent of 80 is 20": "That is 25%.",
    "what's 5 divided by 0": "That has no answer that I can give.",
    "what is 9 to the power of 999999": "That has no answer that I can give.",
    "350 fahrenheit in celsius": "350°F is about 177°C.",
    "how many tablespoons are in half a cup": "0.5 cups is 8 tablespoons.",
    "1 1/2 cups of sugar in grams": "1.5 cups is about 302 grams.",
    "how many ml in a pint": "1 imperial pint is about 568.26 millilitres.",
    "gas mark 4 in celsius": "350°F is about 177°C.",
    "how long until 6 pm": "50 minutes.",
    "5 km in kg": "Those units measure different things.",
    "how many days until Christmas": "296 days. Christmas is Wednesday, December 25, 2030.",
    "when is Easter next year": "Easter is Sunday, April 13, 2031.",
    "what day is the ninth of June": "That is Sunday, June 9, 2030.",
    "is tomorrow a Friday": "No, that is Tuesday, March 5, 2030.",
    "let me have the date": "It is Monday, March 4, 2030.",
    "what time is it in Seoul": "It is 02:10 on Tuesday in Seoul.",
    "what time is it in Paris, Texas": "It is 11:10 in Paris.",
    "if it's 3pm in Lisbon what time is it in Denver": "15:00 in Lisbon is 08:00 in Denver.",
    "how far ahead is Nepal": "It is 22:55 in Nepal, 5 hours and 45 minutes later than here.",
    "when is sunset": "Sunset today is at 18:00.",
    "what time does the sun rise on Wednesday": "Sunrise on Wednesday 6 March is at about 06:30.",
    "good afternoon": "Good afternoon.",
    "great, thanks a lot": "You're welcome.",
}


async def test_questions_are_answered(household):
    talk = await household()

    assert {text: (await talk(text)).text for text in ANSWERS} == ANSWERS


async def test_what_only_looks_like_such_a_question_gets_no_answer(household):
    talk = await household()

    for text in ("is it time", "half seven", "what is (2+3)*4", "what time is it in Narnia"):
        assert not (await talk(text)).text.startswith(("It is", "That is")), text


async def test_a_reply_is_said_again_only_to_whoever_got_it(household):
    talk = await household()
    first = await talk("is the hall light on")

    assert (await talk("say that again")).text == first.text
    assert (
        await talk("pardon?", Origin(HTTP, chat="other"))
    ).text == "I haven't said anything yet."
    await talk("turn it off")
    assert talk.home.state("light.hall") == "off"


async def test_a_fact_answers_its_question_for_those_who_may_hear_it(household):
    talk = await household()
    ann, bob = (Origin(HTTP, chat=name, user_id=name) for name in ("ann", "bob"))
    await talk("remember that the wifi password is Otter-42")
    await talk("remember that the guest wifi password is hello")
    await talk("remember that my locker code is 9153", ann)

    assert (await talk("what's the wifi password?", bob)).text == (
        'I remember "the wifi password is Otter-42".'
    )
    assert "9153" in (await talk("what's my locker code?", ann)).text
    assert "9153" not in (await talk("what's my locker code?", bob)).text
    assert "Otter" not in (await talk("what is a password?")).text


async def test_only_a_light_that_can_fade_does(household):
    plain = {"id": "light.shed", "features": []}
    talk = await household({"entities": [plain, {"id": "climate.heating"}]})

    assert (await talk("slowly turn on the shed light")).text == "The Shed can't do that."
    await talk("turn the heating up over an hour")
    assert talk.home.calls == []


async def test_a_fade_can_be_put_off(household):
    talk = await household()
    await talk("fade out the hall light over 5 minutes at 6 pm")

    await talk.clock.wait(3000)
    assert talk.home.calls == [("light.turn_off", {"entity_id": "light.hall", "transition": 300})]
