"""The result of one check."""

from dataclasses import dataclass
from typing import Literal

from gamemaster.messages import Message


@dataclass(frozen=True)
class Finding:
    grade: Literal["good", "doubt", "bad"]  # with a doubt the game still works
    message: Message

    def text(self, lang: str) -> str:
        return Message(f"doctor.{self.grade}", finding=self.message).text(lang)
