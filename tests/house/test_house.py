import json
import random
import re
from pathlib import Path

import pytest

from gamemaster.cli.main import run
from gamemaster.folders import LANGUAGES
from gamemaster.house.armies import read_table
from gamemaster.house.example import example
from gamemaster.house.reader import read_house
from gamemaster.messages import UserError
from gamemaster.rules.catalogue import GAMES
from gamemaster.rules.numbers import Kind, Vehicle, Weapon
from gamemaster.rules.skirmish.numbers import KINDS

STANDARD = {name: game.roster.numbers for name, game in GAMES.items()}
SAMPLE = Path(__file__).parents[1] / "formats" / "house-v1.toml"


@pytest.fixture
def read(tmp_path):
    def read(text, lang="ru", encoding="utf-8"):
        path = tmp_path / "наши 규칙.toml"
        path.write_bytes(text.encode(encoding))
        return read_house(path, lang)

    return read


def test_the_stored_sample():
    house = read_house(SAMPLE, "ru")
    assert house.game == "fury"
    assert house.rules == {"skirmish": ("free-counter",), "fury": ("heal", "last-stand")}
    assert house.armies["skirmish"] == {"red": "soldier:ёжик,soldier,soldier,scout"}
    assert house.armies["fury"] == {"red": "crossbow+knife:ёжик,pistol:барсук", "blue": "axe:жук,tank"}
    assert house.numbers["skirmish"].kinds == KINDS | {"scout": Kind(points=2, move=3, bonus=1)}
    assert house.numbers["fury"].weapons["pistol"] == Weapon(power=2, range=5)
    assert house.numbers["fury"].weapons["crossbow"] == Weapon(4, 8, dict.fromkeys(LANGUAGES, "арбалет"))
    assert house.numbers["fury"].vehicles["tank"] == Vehicle(durability=5, shots=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", " \r\n\r\n"),
        lambda text: re.sub("[a-z]+", lambda word: word[0].upper(), text),
        lambda text: re.sub(r"= (\d+)", r'= " \1"', text),
        lambda text: re.sub(r"= (\d+)", r"= \1.0", text),
        lambda text: re.sub('"(.*?)"', r"“\1”", text),
        lambda text: text.replace("last-stand", "Last Stand").replace('"heal", "', '"heal, '),
        lambda text: text.replace("version = 1", ""),
        lambda text: f"```toml\n{text}```\n",
    ],
)
def test_other_ways_of_typing_it_mean_the_same(read, retype, encoding):
    assert read(retype(SAMPLE.read_text("utf-8")), encoding=encoding) == read_house(SAMPLE, "ru")


def test_an_army_may_be_written_a_figure_a_line(read):
    house = read('[skirmish]\nred = """\nsoldier:tiger\nsoldier:bear\nsniper\n"""')
    assert house.armies["skirmish"] == {"red": "soldier:tiger,soldier:bear,sniper"}


def test_the_wide_letters_of_a_korean_keyboard(read):
    house = read('game = "ｆｕｒｙ"\nfury.weapons.axe.power = "４"', "ko", "cp949")
    assert (house.game, house.numbers["fury"].weapons["axe"].power) == ("fury", 4)


@pytest.mark.parametrize(
    ("lang", "fighter", "target", "weapon", "sentence"),
    [
        ("ru", "ёжик", "жук", "арбалет", "ЕЖИК стреляет из арбалета в жука!"),
        ("ko", "고슴도치", "너구리", "석궁", "고슴도치가 석궁으로 너구리를 쏜다"),
        ("en", "badger", "otter", "water cannon", "Badger shoots the otter with the water cannon."),
    ],
    ids=["ru", "ko", "en"],
)
def test_a_new_weapon_can_be_spoken_and_its_power_counts(tmp_path, capsys, lang, fighter, target, weapon, sentence):
    house, typed = tmp_path / "house.toml", tmp_path / "typed.txt"
    armies = f'red = "own:{fighter}"\nblue = "axe:{target}"'
    house.write_text(f'game = "fury"\n[fury]\n{armies}\nweapons.own = {{name="{weapon}", power=5, range=8}}', "utf-16")
    typed.write_text(sentence, "utf-16")
    arguments = ["--house", str(house), "--text", str(typed), "--lang", lang, "--first", "red", "--dice", "1,1"]
    assert run(["play", *arguments, "--mute", "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["units"]["blue.fighter1"]["health"] == 1


def test_names_of_weapons(read):
    weapons = (
        read(
            '[fury.weapons.Копьё]\npower = 2\n[fury.weapons.sword]\nname = "сабля"\n'
            '[fury.weapons.bow]\npower = 1\nrange = 6\nnames = { en = "longbow", ko = "활" }'
        )
        .numbers["fury"]
        .weapons
    )
    assert weapons["копьё"] == Weapon(2, None, dict.fromkeys(LANGUAGES, "копьё"))
    assert weapons["sword"] == Weapon(2, None, {"ru": "сабля"})
    assert (weapons["bow"].names["en"], weapons["bow"].names["ko"]) == ("longbow", "활")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("version = 2\nnovelty = 1", ["version 2", "Update"]),
        ('game = "chess"', ["game:", "chess", "skirmish, fury"]),
        ("[skirmsh]", ["skirmsh:", "skirmish, fury"]),
        ("[skirmish.kinds.wizard]", ["skirmish.kinds.wizard:", "sniper, scout"]),
        ("[skirmish.kinds.sniper]\nrang = 3", ["skirmish.kinds.sniper.rang:", "move, range"]),
        ("[skirmish.kinds.sniper]\nshots = 0", ["sniper.shots:", "1 to 9"]),
        ("[skirmish.kinds.sniper]\nshots = true", ["sniper.shots:", "whole number"]),
        ("[skirmish.kinds.sniper]\nmove = 1.5", ["sniper.move:", "1.5"]),
        ("[skirmish.kinds.sniper]\nmove = 1\nMove = 2", ["sniper.Move:", "twice"]),
        ('[skirmish]\nrules = ["heal"]', ["skirmish.rules:", "ready, free-counter"]),
        ('[skirmish]\nred = "soldier, wizard"', ["skirmish.red:", "wizard", "bazooka"]),
        ("[fury]\nblue = [3]", ["fury.blue:", "quotes"]),
        ("[fury]\nweapons = 3", ["[fury.weapons]"]),
        ("[fury.weapons.pistl]\nrange = 3", ["pistl.power:", "pistol, carbine"]),
        ("[fury.weapons.tank]\npower = 3", ["weapons.tank:", "cannot be called"]),
        ('[fury.weapons."a+b"]\npower = 3', ["a+b", "cannot be called"]),
        ('[fury.weapons.gun]\npower = 3\nname = "Пулемет"', ["weapons.gun:", "machinegun"]),
        ('[fury.weapons.gun]\npower = 3\nnames.fr = "arc"', ["gun.names.fr:", "en, ko, ru"]),
        ("".join(f"[fury.weapons.w{n}]\npower = 1\n" for n in range(31)), ["w30:", "at most 30"]),
        ("version = 1\n\ngame = fury", ["line 3", "game = fury"]),
    ],
    ids=range(20),
)
def test_an_error_names_the_place_and_the_choices(read, text, words):
    with pytest.raises(UserError) as caught:
        read(text)
    assert [word for word in words if word not in caught.value.text("en")] == []
    assert len({caught.value.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_example_is_the_standard_game_and_its_commented_lines_work(read, lang):
    house = read(example(lang), lang)
    assert (house.numbers, house.game, house.armies) == (STANDARD, None, {"skirmish": {}, "fury": {}})
    house = read(re.sub(r"(?m)^# (?=\w+ = |\[)", "", example(lang)), lang)
    assert house.numbers["fury"].weapons["crossbow"].range == 8
    for game, armies in house.armies.items():
        table = read_table(game, armies["red"], armies["blue"], lang)
        assert table.figures == read_table(game, None, None, lang).figures


def test_the_command_writes_once_and_never_overwrites(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["house", "--lang", "ko"]) == 0
    assert Path("house.toml").read_text("utf-8") == example("ko")
    assert run(["house", "--lang", "en"]) == 2
    assert Path("house.toml").read_text("utf-8") == example("ko")
    assert run(["house", "nowhere/house.toml", "--lang", "en"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 2


def test_the_command_shows_what_a_file_changes(capsys):
    assert run(["house", "--check", str(SAMPLE), "--lang", "en"]) == 0
    shown = capsys.readouterr().out
    assert "fury.weapons.pistol: power = 2\n" in shown
    assert "fury.weapons.crossbow: power = 4, range = 8, name = арбалет\n" in shown
    assert "rifle" not in shown


def test_fuzz_gives_a_playable_house_or_a_clear_error(read):
    chance = random.Random(6)
    pieces = re.findall(r'"[^"]*"|\w+|\s+|.', SAMPLE.read_text("utf-8"))
    odd = ["-1", "0", "nan", "inf", "true", "[]", "{}", "[[1]]", "1979-05-27", '""', '"\\n"', '"{x}"', '"²"', "names"]
    odd += ["0x" + "f" * 5000, '"' + "я" * 999 + '"', '"+"', '":"', "\x00", "{ en = 1 }"]
    outcomes = set()
    for _ in range(1000):
        mutant = pieces.copy()
        for _ in range(chance.randint(1, 2)):
            at = chance.choice([index for index, piece in enumerate(pieces) if piece[0].isalnum() or piece[0] == '"'])
            mutant[at] = chance.choice(chance.choice([odd, pieces]))
        try:
            house = read("".join(mutant))
        except UserError as error:
            assert all(error.text(lang).isprintable() for lang in LANGUAGES)
            outcomes.add(error.key)
            continue
        for game, armies in house.armies.items():
            assert read_table(game, armies.get("red"), armies.get("blue"), "ru", house.rules[game], house.numbers[game])
        outcomes.add("read")
    assert outcomes >= {"read", "house.at", "files.bad_toml"}
