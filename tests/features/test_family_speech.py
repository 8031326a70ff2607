"""Speech as a family has it: among asides, two requests at once, and clipped. On the demo house."""

import pytest

from hestia.origin import HTTP, Origin

KITCHEN = Origin(HTTP, chat="kitchen", satellite_id="assist_satellite.kitchen", language="en")

# Each line is what is said, and a part of the reply.
CONVERSATIONS = {
    "asides": """
        blimey it's gloomy stick the counter lights on | Turned on the Kitchen Counter
        dim them a touch I've got a headache | Set the Kitchen Counter
        the builder's here can you unlock the front door | Unlock the Front Door?
        don't bother | did nothing
        we're heading out turn the hall light off | Turned off the Hall Light
        on my way home put the porch light on | Turned on the Porch Light""",
    "waking": """
        wake me at 5:45 | tomorrow at 05:45
        let me sleep till eight next Tuesday | Tuesday 12 March at 08:00
        I'm having a nap wake me at 5:50 | In the morning or in the evening?
        um | did nothing""",
    "the day that was spoken of": """
        what's the forecast for tomorrow | Tomorrow it will be rainy
        how cold | Tomorrow it will be rainy
        is it raining | No, it is partly cloudy
        when is the dentist and what's the weather then | On Wednesday 6 March it will be sunny
        what's the date three weeks from today | March 25
        what's on the camping list | can't find that list""",
    "what may be said to a person is asked about": """
        put the ham in at six | Add Ham today at 18:00 to the calendar?
        no | did nothing
        speed up | Set the Bedroom Fan to 20%?
        no | did nothing
        turn your light on | Kitchen Counter?
        no | did nothing
        get rid of the bins | calendar?
        no | did nothing
        remember that time we got lost | did nothing
        shut the door | Close the Garage Door?""",
    "loose words keep their values": """
        block out one to two tomorrow for a chat with Bo | Chat with Bo to the Family calendar
        add rye bread instead | Added rye bread to
        bump the heating two degrees | Set the Thermostat to 22
        remind me at six to ring Bo no eight | at 20:00: ring Bo.
        bug me in an hour to stretch | at 18:10: stretch""",
    "two requests": """
        porch light on and set a timer for six minutes | Porch Light. Timer set for 6 minutes
        garage light on and switch it off again in an hour | Garage Light today at 18:10
        remind me at six to stir it and remind me at seven to serve | 18:00: stir it. I'll remind
        turn off the hall light and is the hall light on | No, the Hall Light is off
        alarms for four thirty and four forty | 04:30. Alarm set: tomorrow at 04:40
        desk lamp on at dusk and off at ten every night | off the Desk Lamp every day at 22:00""",
    "timers": """
        set a timer for the rice twelve minutes | Rice timer set for 12 minutes
        no sorry fourteen | has 14 minutes left
        and one for the naan for three | Naan timer set for 3 minutes
        give the rice another two minutes | rice timer has 16 minutes
        pause it | is paused
        right carry on | rice timer has 16 minutes left
        bin the naan one | Cancelled the naan timer
        lamb timer hour and ten | 1 hour and 10 minutes""",
    "a number after a delay is minutes": """
        turn the floor lamp off in ten | today at 17:20
        make it forty | Changed. Today at 17:50
        turn the hall light off in an hour | today at 18:10
        actually do it now | Turned off the Hall Light. Cancelled""",
    "a series is carried over": """
        every night at eleven lock the front door | every day at 23:00
        and turn off the hall light | turn off the Hall Light every day at 23:00
        what rules have we got | lock the Front Door
        fan on at 6am every day and off at 8am | turn off the Bedroom Fan every day at 08:00""",
    "corrections": """
        porch light on | Turned on the Porch Light
        no I meant the bathroom | Turned on the Bathroom Light. Turned off the Porch Light
        wake me at six | 06:00
        no make it ten past | 06:10
        play abbey road | The Kitchen Speaker is playing Abbey Road""",
    "the subject outlasts chatter": """
        desk lamp on | Turned on
        have you two finished squabbling | did nothing
        turn it off | Turned off the Desk Lamp
        kettle on | did nothing
        turn it on | did nothing""",
    "lists": """
        add grapes ham eggs and garlic bread to the list | grapes, ham, eggs and garlic bread
        I need to get a card put that on the list | Added a card to
        is there bread on it | Yes
        we're out of rice | Add rice
        oh and some bin bags | Add bin bags
        yeah that's it | Added rice and bin bags
        what time is it | 17:10
        get rid of the first one | did nothing""",
    "sums": """
        what's two hundred and ten divided by seven | 30
        double it | 60
        what's two and a half times four | 10
        what's four twenty five fahrenheit in celsius | 218""",
    "events and scenes": """
        put judo sat 9am in the calendar | Judo to the Family calendar, on Saturday 9 March at 09:00
        sorry it's 9.30 | 09:30
        remind me half an hour before | Saturday 9 March at 09:00: Judo
        what does movie night do | the Floor Lamp
        go on then | Activated Movie Night""",
    "facts": """
        note that the torch is in the shed | I'll remember that
        no it's under the stairs now | I'll remember that
        where's the torch | I remember "the torch is under the stairs".""",
    "music": """
        play radio four quietly | 20%. The Kitchen Speaker is playing Radio 4
        hush a sec | Paused
        back on | is playing""",
    "orders that look like questions": """
        have the porch light come on at eight pm | I'll turn on the Porch Light today at 20:00
        is the hall light off? if not turn it off | Turned off the Hall Light""",
    "what is on is not all switched off": """
        what's on downstairs | the Freezer
        turn them off | Turn off the Freezer?""",
    "the room and the set are carried over": """
        close the lounge blinds | Closed
        and switch the main light off | Turned off the Living Room Ceiling
        kitchen lights on | Turned on
        only the counter | Turned off the Kitchen Ceiling
        kitchen lights off | Turned off the Kitchen Counter
        put them back on | Set the Kitchen Counter""",
    "a question from the kitchen about the whole house": """
        is a window open | Yes, the Office Window
        are all the doors and windows closed | No, the Office Window
        is the music on | No,
        is it just the hall light that's on | the Living Room Ceiling
        did I put the dentist in the calendar | Yes. Dentist
        do we have anything before the dentist | Bin collection
        is it over five degrees out | Yes, the Outside Temperature
        have we got anything on tonight | nothing on the calendar""",
    "times with a part left out": """
        how long till half six | 1 hour and 20 minutes
        remind me to baste it in an hour and five | 18:15
        no make it ten to seven | 18:50
        am I free on Friday | Yes
        put lunch with Jo in at one | Friday 8 March at 13:00
        add chess Thursday four till six to the calendar | Chess to the Family calendar
        book club Friday at eight add it to the calendar | Book club to the Family calendar
        the vet's due at nine remind me at eight pm | 20:00: the vet's due at nine""",
    "the kitchen": """
        rice eleven minutes | Rice timer set
        when will the rice be done | 11 minutes left
        what gas mark is 190 | 5
        what's a pound and a half in grams | 680
        volume five | 50%
        turn it off in the kitchen | Turned off the Kitchen Speaker
        put the console on | Turned on the TV. Set the TV to Console
        shout up that tea's ready | Announced
        tell me if the front door is open for two minutes | unlocked for 2 minutes""",
    "a word that is also a state": """
        what is the low | a low of 7
        will it rain tomorrow | Yes
        how warm will it be | Tomorrow it will be rainy
        do the vacuuming in the kitchen | can't clean just one room
        is the lounge light on full | on at 80%""",
    "what is asked for later or elsewhere is not just read out": """
        tell me when the temperature outside is below 5 degrees | when the Outside Temperature goes
        tell me when it is windy | can't make a watch
        remind me now to buy eggs | did nothing
        text me the grocery list | did nothing
        tell the kitchen staff thanks | did nothing""",
    "what may be for another thing is asked about": """
        play some jazz | is playing
        turn on the lamp | Which one
        turn it up | Kitchen Speaker to 40%?
        no | did nothing
        turn the heat down it's boiling over | Set the Thermostat to 19°?
        no | did nothing
        turn the heating on at 21 | Set the Thermostat to 21°?
        yes | Set the Thermostat to 21°.""",
    "the music is not the TV": """
        turn on the tv | Turned on
        music off everywhere | Turned off the Kitchen Speaker.
        is the tv on | Yes""",
    "clipped requests": """
        oven timer for the scones twelve minutes | Scones timer set for 12 minutes
        set my school alarm six forty on weekdays | 06:40
        how are my scones | 12 minutes left
        close the lounge blinds about halfway | 50%
        shut the garage if someone left it open | is closed""",
    "routines": """
        make a routine called tuck in that shuts the garage and dims the floor lamp | “tuck in”,
        sounds good | Saved
        delete all my routines | Shall I forget “tuck in”?
        yes | forgotten""",
}


@pytest.mark.parametrize("kind", CONVERSATIONS)
async def test_a_conversation_is_followed(household, kind):
    talk = await household()

    for line in CONVERSATIONS[kind].strip().splitlines():
        said, wanted = line.strip().split(" | ")
        assert wanted in (await talk(said, KITCHEN)).text, said


async def test_talk_that_holds_the_words_of_a_request_changes_nothing(household):
    talk = await household()

    for said in (
        "I can't make him turn off the hall light",
        "go and turn your light on",
        "add a pinch of salt",
        "add the eggs and stir",
        "put me on the list",
        "set up the coffee for six ten tomorrow",
        "let the kids sleep",
        "let the bedroom air out",
        "tell the kids off",
        "call them back",
        "shout if you need me",
        "announce that we are late actually don't",
        "we need to talk",
        "I need to switch off",
        "light the fire",
        "bring the coffee",
        "it's your job to lock the front door",
        "the iron is on turn it off",
        "turn off the hall light I'm joking",
        "grandad says it's dark turn the lights on",
        "we've got guests tomorrow turn the heating up",
        "turn on the fan it's stuffy in the attic tonight",
        "did you lock up and turn off the hall light",
        "is the garage shut and the porch light on",
        "when the film ends do the thing and turn off the hall light",
        "turn off the hall light I want to know the capital of Peru",
    ):
        await talk(said, KITCHEN)
        assert not talk.home.commands(), said


async def test_a_relative_is_found_by_any_of_their_names(household):
    talk = await household(config={"people": {"Sam": {"person": "person.sam", "aliases": ["Dad"]}}})

    assert "Sam is away" in (await talk("is daddy home", KITCHEN)).text
    assert "don't know who mum is" in (await talk("tell mum I'm back", KITCHEN)).text


async def test_a_yes_to_a_lapsed_question_is_not_taken_as_done(household):
    talk = await household()
    await talk("we're out of jam", KITCHEN)
    await talk.clock.wait(150)

    assert "did nothing" in (await talk("yes", KITCHEN)).text


@pytest.mark.parametrize(
    ("language", "rain", "warmth", "wanted"),
    [
        ("de", "regnet es morgen", "wie warm wird es", "Morgen"),
        ("es", "va a llover mañana", "cuánto calor va a hacer", "Mañana"),
    ],
)
async def test_the_day_is_carried_over_in_other_languages(
    household, language, rain, warmth, wanted
):
    talk, origin = await household(), Origin(HTTP, chat="kitchen", language=language)

    await talk(rain, origin)

    assert (await talk(warmth, origin)).text.startswith(wanted)
