"""What a step's dice decided, for the top of its JSON."""

from collections.abc import Mapping
from typing import Any

from tarry.journal.application import StepResult
from tarry.journal.service import answers
from tarry.rules.dice.rolls import Roll
from tarry.rules.solo.facts import Answer, Happened


def roll_json(result: StepResult[Any]) -> Mapping[str, object]:
    """The first roll's figures, and what it decided."""
    first: Mapping[str, object] = answers.event(
        next(e for e in result.entries if isinstance(e.fact, Roll))
    )
    figures = {key: first[key] for key in ("total", "faces", "dropped", "source")}
    facts = [entry.fact for entry in result.entries]
    decided = answers.as_json(next((fact for fact in facts if type(fact) is Answer), facts[-1]))
    return figures | {key: decided[key] for key in ("answer", "text") if key in decided}


def what_happened(result: StepResult[Any]) -> Mapping[str, object]:
    """A step's random event, if it had one."""
    for fact in (entry.fact for entry in result.entries):
        if type(fact) is Happened and fact.focus != "altered":
            return {
                "event": {"focus": fact.focus, "subject": fact.subject or None, "text": fact.text}
            }
    return {"event": None}
