"""Every wording of every language and tone."""

import re
from functools import cache

import pytest

from gamemaster.folders import LANGUAGES
from gamemaster.morphology import Noun
from gamemaster.narration.book import TONES, shipped
from gamemaster.narration.themes import theme_names
from gamemaster.narration.wording import NUMBERS, parse

FREQUENT = (
    "shot strike miss hit struck headshot blocked dodged counter out lay_down damaged turn action_left comfort moved "
    "wounded-move wounded-melee wounded-shoot step-movement step-shooting step-melee"
)
# After each name: the particles that may follow it.
AFTER_A_VOWEL, AFTER_A_CONSONANT = (
    "가 는 를 와 야 로 랑 나 라고 라서 였어 다",
    "이 은 을 과 아 으로 이랑 이나 이야 이라고 이라서 이었어 이다",
)
KOREAN = {"곰": AFTER_A_CONSONANT, "사자": AFTER_A_VOWEL, "R2": AFTER_A_VOWEL, "티라노 3호": AFTER_A_VOWEL}
UNCHANGING = "에게 에게도 한테 한테는 한테도 한테만 의 도 만 에 에는 에서 까지 까지는 부터 처럼 뿐이다 만이야"
CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
RUSSIAN = {
    forms[0]: dict(zip(CASES, forms, strict=True))
    for forms in [
        ("лев", "льва", "льву", "льва", "львом", "льве"),
        ("горилла", "гориллы", "горилле", "гориллу", "гориллой", "горилле"),
        ("кенгуру",) * 6,
        ("Чебурашка", "Чебурашки", "Чебурашке", "Чебурашку", "Чебурашкой", "Чебурашке"),
        ("Баба Яга", "Бабы Яги", "Бабе Яге", "Бабу Ягу", "Бабой Ягой", "Бабе Яге"),
    ]
}
GOVERNED = {
    "в": "accs", "на": "accs", "у": "gent", "для": "gent", "до": "gent", "от": "gent", "из": "gent", "без": "gent",
    "против": "gent", "по": "datv", "к": "datv", "с": "ablt", "над": "ablt", "перед": "ablt", "о": "loct",
    "за": "accs ablt",
}  # fmt: skip
GRIM = {
    "en": r"\b(kill|die[sd]?\b|dead|death|blood|destroy)",
    "ru": r"уби[лтв]|убь|смерт|погиб|умер|умира|мёртв|кров[ьи]|уничтож",
    "ko": "죽|사망|전사했|피가|파괴",
}


@cache
def wordings(lang):
    books = [*(shipped(lang, tone) for tone in TONES), *(shipped(lang, theme=theme) for theme in theme_names())]
    return list({(key, wording) for pages in books for key, page in pages.items() for wording in page})


def render(wording, name, number=2):
    return wording.render({slot: number if slot in NUMBERS else Noun(name) for slot in wording.names})


def rendered(lang, key, name, number=2, tone="gentle"):
    return [render(wording, name, number) for wording in shipped(lang, tone)[key]]


@pytest.mark.parametrize("tone", TONES)
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_key_has_enough_wordings(lang, tone):
    pages = shipped(lang, tone)
    assert set(pages) == set(shipped("en"))
    for key, page in pages.items():
        states_a_rule, adds_colour = key.startswith(("tip-", "why-")), key.startswith(("shot-", "strike-", "cannon-"))
        assert len(set(page)) >= (5 if key in FREQUENT.split() else 1 if states_a_rule else 2 if adds_colour else 3), (
            key
        )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_who_attacks_whom_and_which_toy_to_move_are_in_every_wording(lang):
    for key, wording in wordings(lang):
        topic = key.partition("-")[0]
        if topic in ("shot", "cannon", "counter", "strike", "ram", "throw") and key != "shot-second":
            assert wording.names >= {"actor", "target"}, key
        if topic in ("out", "lay_down", "step_back", "blocked", "dodged", "wounded", "damaged"):
            assert "target" in wording.names, key


@pytest.mark.parametrize("lang", LANGUAGES)
def test_lines_are_plain_speakable_sentences(lang):
    for key, wording in wordings(lang):
        text = render(wording, "x", 12)
        assert not re.search(r"[\d{}|/_]|  | [.,!?]", text) and text[-1] in ".!?", (key, text)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_two_remarks_on_the_same_armies_never_end_alike(lang):
    def last_words(*remarks):
        return {render(each, "x").split()[-1] for key, each in wordings(lang) if key.removeprefix("remark-") in remarks}

    uneven, small = last_words("unequal_points", "unequal_figures"), last_words("few_soldiers", "both")
    assert uneven and small and not uneven & small


@pytest.mark.parametrize("lang", LANGUAGES)
def test_nobody_dies_in_the_gentle_tone(lang):
    texts = [render(wording, "x") for page in shipped(lang).values() for wording in page]
    assert [text for text in texts if re.search(GRIM[lang], text, re.IGNORECASE)] == []


@pytest.mark.parametrize("name", KOREAN)
def test_korean_particles_fit_the_name(name):
    allowed = {"", *KOREAN[name].split(), *UNCHANGING.split()}
    for key, wording in wordings("ko"):
        text = render(wording, name)
        assert set(re.findall(f"{name}([가-힣]*)", text)) <= allowed, (key, text)


@pytest.mark.parametrize("name", RUSSIAN)
def test_russian_names_stand_in_their_case(name):
    for key, wording in wordings("ru"):
        text = render(wording, name).lower()
        for before, slot in zip(wording.texts, wording.slots, strict=False):
            if slot.name in NUMBERS or (slot.form or "nomn") not in RUSSIAN[name]:
                continue
            assert RUSSIAN[name][slot.form or "nomn"].lower() in text, (key, text)
            if cases := GOVERNED.get(before.lower().split(" ")[-2] if " " in before else ""):
                assert slot.form in cases.split(), (key, text)
        assert not re.search(r"\b[вск] льв", text), text


def test_russian_words_agree():
    assert "Горилла промахнулась!" in rendered("ru", "miss", "горилла")
    assert "Чебурашка промахнулся!" in rendered("ru", "miss", "Чебурашка")
    assert "Лев стреляет во льва!" in rendered("ru", "shot", "лев")
    assert "Баба Яга повержена!" in rendered("ru", "out", "Баба Яга", tone="heroic")
    assert "У кенгуру две жизни." in rendered("ru", "status-health", "кенгуру")
    assert "Лев проходит пять корпусов." in rendered("ru", "moved-fury", "лев", 5)


def test_every_russian_verb_changes_for_a_girl():
    for key, wording in wordings("ru"):
        for slot in wording.slots:
            if slot.name not in NUMBERS and re.fullmatch(r"\w+(л|лся|ен|ён)", slot.form or ""):
                expected = re.sub("лся$", "лась", slot.form) if slot.form.endswith("ся") else slot.form + "а"
                expected = {"ушёла": "ушла"}.get(expected, expected.replace("ёна", "ена"))
                assert expected.lower() in render(wording, "горилла").lower(), key


def test_korean_and_english_lines_read_as_written():
    assert "곰이 곰을 쏜다!" in rendered("ko", "shot", "곰")
    assert "티라노 3호가 티라노 3호를 쏜다!" in rendered("ko", "shot", "티라노 3호")
    assert "곰아, 잘 싸웠어." in rendered("ko", "comfort", "곰")
    assert "R2는 체력이 셋이야." in rendered("ko", "status-health", "R2", 3)
    assert "사자, 세 칸 이동." in rendered("ko", "moved-fury", "사자", 3)
    assert "Axe has an axe." in rendered("en", "enlisted-armed", "axe")
    assert "Rex has one life left." in rendered("en", "damaged", "Rex", 1)


@pytest.mark.parametrize(
    ("lang", "text", "name", "said"),
    [
        ("ru", "{actor} хромает и не может ходить.", "Смешарики", "Смешарики хромают и не могут ходить."),
        ("ru", "{actor} {actor:попал} и бежит, пока горит свет.", "Дети", "Дети попали и бегут, пока горит свет."),
        ("ru", "У {actor:gent} болит нога.", "Дети", "У Детей болит нога."),
        ("ru", "{actor} стреляет!", "Лаки", "Лаки стреляет!"),
        ("en", "{actor} darts up and shoots!", "the kids", "The kids dart up and shoot!"),
        ("en", "{actor} still has a shot.", "Mum and Dad", "Mum and Dad still have a shot."),
        ("en", "{actor}'s tank moves.", "the kids", "The kids' tank moves."),
        ("en", "{actor} goes next.", "Thomas", "Thomas goes next."),
    ],
)
def test_a_plural_name_takes_plural_verbs(lang, text, name, said):
    assert render(parse(text, lang), name) == said


@pytest.mark.parametrize(
    ("lang", "text", "said"),
    [
        ("en", "{units}.", "A, B, C and three more."),
        ("ko", "{units}가 남았어.", "A, B, C랑 나머지 셋이 남았어."),
        ("ru", "У {units:gent}.", "У A, B, C и других."),
    ],
)
def test_no_list_has_more_than_four_names(lang, text, said):
    toys, wording = tuple(map(Noun, "ABCDEF")), parse(text, lang)
    assert wording.render({"units": toys}) == said
    assert "D" in wording.render({"units": toys[:4]})
