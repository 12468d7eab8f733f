"""Events, commands and questions as scripts and pages get them. These names are public, and the classes' are not."""

from typing import Any

from gamemaster.rules.commands import Command
from gamemaster.rules.events.event import Event
from gamemaster.rules.questions import Question

Record = dict[str, Any]
_DETAIL_NAMES = {"refused": "reason", "asked": "question"}


def _present(record: Record) -> Record:
    return {name: part for name, part in record.items() if part not in (None, ())}


def _facts(event: Event, detail: str) -> Record:
    return {
        "side": event.side,
        "actor": event.actor,
        "target": event.target,
        "units": event.units,
        detail: event.detail,
        "name": event.name,
        "dice": event.dice,
        "bonus": event.bonus,
        "value": event.value,
        "left": event.left,
    }


def event_line(event: Event) -> Record:
    """For `--json`."""
    facts = _facts(event, _DETAIL_NAMES.get(event.kind, "detail"))
    about = tuple(map(event_line, event.about))
    return _present({"event": event.kind, **facts, "bonus": event.bonus or None, "about": about})


def event_record(event: Event) -> Record:
    """For the page."""
    return _present({"kind": event.kind, **_facts(event, "detail")})


def command_record(command: Command) -> Record:
    return _present(
        {
            "intent": command.intent,
            "actor": command.actor,
            "target": command.target,
            "side": command.side,
            "value": command.value,
            "option": command.option,
            "name": command.name,
            "unsure": command.unsure,
        }
    )


def question_record(question: Question) -> Record:
    return _present(
        {
            "kind": question.kind,
            "side": question.side,
            "actor": question.actor,
            "target": question.target,
            "units": question.units,
            "purpose": question.purpose,
            "value": question.value,
        }
    )
