"""Korean games that never end: every die is a 1, so every shot misses and the sentences can go round."""

from dataclasses import dataclass

from gamemaster.morphology.ko.particles import with_particle

MISSES = ("--first", "red", "--dice", ",".join("1" * 3000))


@dataclass(frozen=True)
class Endless:
    arguments: tuple[str, ...]
    shots: tuple[tuple[str, str], ...]  # shooter and target, in an order that the rules allow

    @property
    def sentences(self) -> list[str]:
        return [
            f"{with_particle(actor, '이/가')} {with_particle(target, '을/를')} 쏜다" for actor, target in self.shots
        ]


SKIRMISH = Endless(
    (
        *("--red", "soldier:호랑이,soldier:코끼리,soldier:강아지,sniper"),
        *("--blue", "soldier:사자,soldier:고릴라,soldier:거북이,robot"),
        *MISSES,
    ),
    (
        *(("호랑이", "사자"), ("호랑이", "로봇"), ("사자", "코끼리"), ("사자", "저격병")),
        *(("코끼리", "고릴라"), ("코끼리", "거북이"), ("고릴라", "강아지"), ("고릴라", "호랑이")),
        *(("강아지", "로봇"), ("강아지", "사자"), ("거북이", "호랑이"), ("거북이", "코끼리")),
    ),
)
FURY = Endless(
    (
        *("--game", "fury"),
        *("--red", "rifle:호랑이,carbine:코끼리,axe:강아지,hammer:얼룩말,tank"),
        *("--blue", "rifle:사자,machinegun:고릴라,sword:거북이,axe:멧돼지,cybertank"),
        *MISSES,
    ),
    (
        *(("호랑이", "사자"), ("코끼리", "고릴라"), ("사자", "코끼리"), ("고릴라", "강아지")),
        *(("탱크", "거북이"), ("탱크", "고릴라"), ("사이버 탱크", "호랑이")),
        *(("호랑이", "거북이"), ("코끼리", "사자"), ("사자", "얼룩말"), ("고릴라", "호랑이")),
        *(("탱크", "사자"), ("탱크", "멧돼지"), ("사이버 탱크", "코끼리")),
    ),
)
