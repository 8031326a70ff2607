"""Which names say "garage, gate or door"."""

import pytest
from home_assistant_intents import get_languages

from hestia.home.entrances import is_entrance
from hestia.home.house import Entry, House, Info, State

# For each language: a door, and a light that is named after one.
NAMES = """
af Motorhuisdeur; Voordeur lig
ar باب الجراج; ضوء الباب
bg Гаражна врата; Лампа врата
bn গ্যারেজের দরজা; গেট লাইট
ca Porta del garatge; Llum de la porta
cs Garážová vrata; Světlo dveře
cy Drws garej; Golau drws
da Garageport; Hoveddør lys
de Garagentor; Licht Haustür
de-CH Garaschetor; Huustüür Lampe
el Γκαραζόπορτα; Φως πόρτας
en Garage Door; Garage Door Light
es Portón; Luz de la puerta
et Garaažiuks; Värava valgusti
eu Garajeko atea; Atea argia
fa درب پارکینگ; چراغ درب
fi Autotallin ovi; Portin valo
fr Portail; Lumière du portail
ga Doras an gharáiste; Solas an doras
gl Porta do garaxe; Luz da porta
gu ગેરેજનો દરવાજો; ગેટ લાઈટ
he שער חניה; תאורת שער
hi गैराज का दरवाज़ा; गेट की लाइट
hr Garažna vrata; Svjetlo vrata
hu Garázskapu; Kapu világítás
hy Ավտոտնակի դարպաս; Դարպասի լույս
id Pintu garasi; Lampu pagar
is Bílskúrshurð; Útidyr ljós
it Cancello; Luce cancello
ja 玄関ドア; 門のライト
ka ჭიშკარი; კარი განათება
kn ಗ್ಯಾರೇಜ್ ಬಾಗಿಲು; ಗೇಟ್ ದೀಪ
ko 차고문; 대문 조명
kw Daras karrji; Golow daras
lb Garagepaart; Paart Luucht
lt Garažo vartai; Vartų šviesa
lv Garāžas vārti; Vārtu gaisma
ml ഗരാജ് വാതിൽ; ഗേറ്റ് ലൈറ്റ്
mn Гаражийн хаалга; Хаалганы гэрэл
ms Pintu pagar; Lampu pintu
nb Garasjeport; Ytterdør lys
ne ग्यारेजको ढोका; ढोकाको बत्ती
nl Garagedeur; Voordeur lamp
pa ਗੈਰੇਜ ਦਾ ਦਰਵਾਜ਼ਾ; ਗੇਟ ਲਾਈਟ
pl Brama wjazdowa; Światło brama
pt Portão da garagem; Luz do portão
pt-BR Porteira; Lâmpada da porta
ro Ușa garajului; Lumina poarta
ru Гаражные ворота; Свет у ворот
sk Garážová brána; Svetlo brána
sl Garažna vrata; Luč vrata
sr Капија; Светло капија
sr-Latn Kapija; Svetlo kapija
sv Ytterdörr; Grind belysning
sw Mlango wa gereji; Taa ya mlango
ta கேரேஜ் கதவு; கேட் விளக்கு
te గ్యారేజ్ తలుపు; గేట్ లైట్
th ประตูโรงรถ; ไฟประตู
tr Garaj kapısı; Kapı ışığı
uk Гаражні двері; Світло брама
ur گیراج کا دروازہ; گیٹ لائٹ
vi Cửa cuốn; Đèn cổng
zh-CN 车库门; 大门灯
zh-HK 車房門; 大門燈
zh-TW 車庫門; 車庫門燈
"""
BY_LANGUAGE = {
    code: names.split("; ") for code, names in (x.split(" ", 1) for x in NAMES.strip().split("\n"))
}


def counts(name, domain="switch", language="en", aliases=(), **attributes):
    key = f"{domain}.thing"
    state = State(key, "off", {"friendly_name": name, **attributes})
    house = House({key: state}, {key: Entry(aliases=aliases)}, info=Info(language=language))
    return is_entrance(house, key)


def test_every_language_tells_a_door_from_its_light():
    found = {code: list(map(counts, BY_LANGUAGE[code])) for code in get_languages()}

    assert {code: each for code, each in found.items() if each != [True, False]} == {}


@pytest.mark.parametrize("domain", ["switch", "button", "input_boolean", "input_button", "cover"])
def test_a_door_is_a_door_however_it_is_wired(domain):
    names = (
        "Gate Opener; Door Buzzer; Garage; Garage 2; Left Garage; Garage Relay; Open the garage; "
        "GARAGE-DOOR; garage_door_shelly; Front Door Release; Intercom Buzzer; Türöffner; "
        "Haustuer; Hoftor; Garagentoröffner; Tor Einfahrt; Ouvre-porte; Gâche; Apricancello; "
        "Tuinhek; Deuropener; Portåbner; Kapunyitó; Калитка; Unlock front; 开门"
    )
    assert [name for name in names.split("; ") if not counts(name, domain)] == []


def test_what_is_only_named_after_a_door_is_none():
    names = (
        "Garage Light; Door Chime; Garage Door Sensor LED; Front Door Camera; Stargate lamp; "
        "Stargate; Doorbell; Outdoor Socket; Indoor Fountain; Gateway; Garage Freezer; "
        "Garage Workbench; Garage Outlet; Front Door Motion Detection; Fridge Door; Cat Door; "
        "Purifier Buzzer; Driveway; USB Port 1; Ventilator; Motor; Monitor; Temperatur; "
        "Türklingel; Garagenlicht; Kühlschranktür; Sonnette porte; Deurbel; Coffee Grinder; 门铃"
    )
    assert [name for name in names.split("; ") if counts(name)] == []


def test_a_cover_goes_by_its_class_and_else_by_its_name():
    assert counts("Roller", "cover", device_class="garage")
    assert counts("Dad's Garage", "cover")
    assert not counts("Patio Door", "cover", device_class="curtain")
    assert not counts("Patio Door Blind", "cover")
    assert not counts("Rollladen Terrassentür", "cover")
    assert not counts("Garage Door", "light")


def test_a_doorbells_relay_is_a_door():
    doors = (
        "Doorbell Open Door; Video Doorbell Unlock; Video Intercom Door Release; "
        "Garage Door Dry Contact; Sonnette ouvrir portail; DoorBird Relay 1; Klingel Türöffner"
    )
    others = (
        "Doorbell Relay; Door Open Chime; Front Door Bell Button; Front Door Outlet; Dog Door; "
        "Steckdose Haustür; Front Door Night Vision; Diffuseur d'odeur"
    )
    assert [name for name in doors.split("; ") if not counts(name)] == []
    assert [name for name in others.split("; ") if counts(name)] == []


def test_a_garage_or_a_gate_that_reports_itself_as_a_shutter_is_a_door():
    for name in ("Garage Door", "Garagentor", "Hoftor", "Portail", "Brama", "Garage"):
        assert counts(name, "cover", device_class="shutter"), name
    for name in ("Patio Door", "Terrassentür", "Garage Window", "Garagenfenster", "Motor"):
        assert not counts(name, "cover", device_class="shutter"), name


def test_an_alias_counts():
    assert counts("Shelly 1", aliases=("Side Gate",))


def test_a_word_that_means_something_else_abroad_counts_at_home():
    assert counts("Port", language="sv")
    assert not counts("Port", language="en-GB")
