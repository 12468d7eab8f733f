"""The two sets of Korean number words, and which of them a counter takes."""

from num2words import num2words

# num2words has no native cardinals, and its ordinals give 스물 번째 for 스무 번째.
_NATIVE = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_BEFORE_COUNTER = {"하나": "한", "둘": "두", "셋": "세", "넷": "네"}
_SINO_COUNTERS = frozenset({"점", "분", "호", "라운드", "초", "회", "단계"})


def sino(value: int) -> str:
    """일, 이, 삼: for points, minutes, rounds and a figure's number."""
    return num2words(value, lang="ko").replace(" ", "") if 0 <= value < 100_000_000 else str(value)


def native(value: int, before_counter: bool = False) -> str:
    """하나, 둘, 셋, or 한, 두, 세 before a counter. Outside 1 to 99 there are only Sino-Korean words."""
    if not 0 < value < 100:
        return sino(value)
    if before_counter and value == 20:
        return "스무"
    ones = _NATIVE[value % 10]
    return _NATIVE_TENS[value // 10] + (_BEFORE_COUNTER.get(ones, ones) if before_counter else ones)


def counted(value: int, counter: str) -> str:
    """The number as its counter needs it: 두 번 (twice), 세 칸, but 삼 점 and 십 분."""
    return f"{sino(value) if counter in _SINO_COUNTERS else native(value, True)} {counter}"


def ordinal(value: int) -> str:
    return "첫 번째" if value == 1 else f"{native(value, True)} 번째"
