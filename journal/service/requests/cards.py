"""People, places and threads."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from tarry.journal.application import StepResult
from tarry.journal.commands.cards import PickCard, WriteCard, Written, is_part_of
from tarry.journal.narration.spans import Mark, Span
from tarry.journal.queries import finding
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import Body, command
from tarry.journal.service.layout import Row, say
from tarry.journal.service.outcomes import NeedsConfirmation, Reply, Unanswered
from tarry.journal.service.parameters import (
    DICE,
    ENCOUNTER,
    HIDE,
    POST,
    Image,
    New,
    NoImage,
    argument,
    flag,
    option,
)
from tarry.journal.service.requests.pictures import picture_given
from tarry.journal.service.requests.show import shown_card
from tarry.journal.service.results import roll_json
from tarry.journal.service.steps import take_aside, take_step
from tarry.journal.service.text import cards as screens
from tarry.rules.names import listed_briefly, pick
from tarry.rules.refusal import Refusal, the_command, the_option
from tarry.rules.request import request
from tarry.rules.story.facts import NPC, PLACE, THREAD, CardChanged
from tarry.rules.wording import brief

# Other commands have verbs, so people try them here. Each has the words to type in its place.
_VERBS = {
    "add new create set": request("", "NAME", "TEXT"),
    "list ls": request(""),
    "show": request("", "NAME"),
    "done close resolve remove delete drop rm": request("", "NAME", close=True),
}
Name = Annotated[str | None, argument("[NAME]", "With none, they are listed.")]
Text = Annotated[list[str] | None, argument("[TEXT]", "What there is to know.")]


class Changes(NamedTuple):
    tags: Annotated[list[str] | None, option("tag", "TAG", "Add a tag.")] = None
    untags: Annotated[list[str] | None, option("untag", "TAG", "Take one off.")] = None
    new_name: Annotated[str | None, option("name", "NAME", "A new name.")] = None
    close: Annotated[bool, flag("close", "It is over, or gone: `tarry` leaves it out.")] = False
    reopen: Annotated[bool, flag("reopen", "It is back.")] = False
    added: Annotated[str | None, option("add", "TEXT", "Add a paragraph.")] = None
    aliases: Annotated[list[str] | None, option("alias", "WORD", "Another name for it.")] = None
    unaliases: Annotated[list[str] | None, option("unalias", "WORD", "Take one off.")] = None
    secret: Annotated[
        str | None, option("secret", "TEXT", "A side that stays hidden, until `reveal`.")
    ] = None
    image: Image = None
    no_image: NoImage = False
    only_new: New = False


Pick = Annotated[bool, flag("pick", "Roll among the open ones.")]


Invent = Annotated[bool, flag("roll", "Make a new person or place from the tables.")]


def _cards(kind: str, example: str, about: str) -> Body:
    def body(
        call: Call,
        changes: Changes,
        name: Name = None,
        words: Text = None,
        picks: Pick = False,
        invent: Invent = False,
    ) -> Reply:
        if invent:
            if kind == THREAD or words or picks or any(changes):
                raise Refusal(
                    "usage", f"{the_option('roll')} makes an npc or a place, and takes only a name."
                )
            from tarry.journal.commands.surprises import RollCard

            return take_aside(call, RollCard(kind, name), _card)
        if (picks and name is not None) or (name is None and any(changes)):
            raise Refusal(
                "usage", f"Give a name, with any changes; or else {the_option('pick')} alone."
            )
        if changes.close and changes.reopen:
            raise Refusal(
                "usage", f"Give {the_option('close')} or {the_option('reopen')}, not both."
            )
        if picks:
            return take_aside(
                call,
                PickCard(kind, call.encounter),
                lambda result: {**roll_json(result), **_card(result)},
            )
        for verbs, instead in _VERBS.items():
            if name in verbs.split():
                example = instead._replace(command=kind)
                message = f'`{the_command(kind)}` takes no "{name}".'
                message += " For a card of that name, capitalise it."
                raise Refusal("usage", message, action=example)
        if name is None:
            found = call.read().views.cards.listed(kind)
            cards = [answers.card(one.card, one.hidden, one.secret) for one in found]
            first = request(kind, "NAME", "What there is to know")
            rows = screens.listed(found) if found else [call.suggest("There are none yet.", first)]
            return Reply(lambda: {"cards": cards}, lambda: rows)
        if not call.sees_everything:
            return _looked_up(call, kind, name)
        if call.front_end.has_person and not (call.hidden or changes.only_new):
            _ask_if_a_hidden_one_is_meant(call, kind, name)
        return _written(call, kind, name, words, changes)

    body.__doc__ = about
    return command(kind, example, *DICE, *HIDE, *ENCOUNTER, *POST)(body)


def _ask_if_a_hidden_one_is_meant(call: Call, kind: str, name: str) -> None:
    """Otherwise a hidden person's surname would put their name and their text on a public card."""
    with call.glance() as journal:
        cards = journal.views.cards.all(kind)
        hidden = [one.card.name for one in cards if one.hidden and is_part_of(name, one.card.name)]
        if not hidden or finding.card_called(journal, name, kind):
            return
    asked = call.request
    meant = asked._replace(arguments=(hidden[0], *asked.arguments[1:]))
    warning = f'{hidden[0]} is hidden. A new card called "{name}" would be seen by every player.'
    question, new = f"Do you mean {hidden[0]}?", asked.with_options(new=True)
    raise Unanswered(NeedsConfirmation(warning, question, meant, new, safer=True))


def _card(result: StepResult[Written]) -> Mapping[str, object]:
    made = result.made
    hidden = made.hidden or any(e.hidden and type(e.fact) is CardChanged for e in result.entries)
    return {"card": answers.card(made.card, hidden, made.secret), "replaced": made.replaced or None}


def _written(call: Call, kind: str, name: str, words: Text, changes: Changes) -> Reply:
    def after(result: StepResult[Written]) -> Iterator[Row]:
        if alike := result.made.alike:
            undo = call.spell(request("undo"))
            yield say(
                f"That is a new card. If you meant {listed_briefly(alike)}, `{undo}`.", dim=True
            )
        elif words and words[1:] and getattr(result.entries[0].fact, "new", False):
            advice = "A name of several words needs quotes around it."
            yield say(f'Its name is "{name}", and the rest is its text. {advice}', dim=True)
        if gone := result.made.replaced:
            yield say("That replaces: ", Span(brief(gone, 300), Mark.WORDS), dim=True)
            yield say("To keep both, undo it and use --add.", dim=True)

    write = WriteCard(
        kind,
        name,
        text=None if words is None else " ".join(words),
        tags=tuple(changes.tags or ()),
        untags=tuple(changes.untags or ()),
        new_name=changes.new_name,
        closed=changes.close if changes.close or changes.reopen else None,
        added=changes.added,
        aliases=tuple(changes.aliases or ()),
        unaliases=tuple(changes.unaliases or ()),
        secret=changes.secret,
        image=picture_given(changes.image, changes.no_image),
        only_new=changes.only_new,
    )
    try:
        return take_step(call, write, extra=_card, after=after)
    except Refusal as refusal:
        if refusal.code != "no_change" or words or any(changes):
            raise
        return _looked_up(call, kind, name)


def _looked_up(call: Call, kind: str, name: str) -> Reply:
    journal = call.read()
    filed = {one.card.name: one for one in journal.views.cards.all(kind)}
    found = finding.card_called(journal, name, kind) or filed[pick(name, filed, kind)]
    return shown_card(journal, found, call.front_end.as_data)


_cards(
    NPC,
    'Marrow "Ferryman. Owes us a crossing." --tag wary',
    "Make or change a person, or list them.",
)
_cards(PLACE, '"The mill" "Half under water."', "Make or change a place, or list them.")
_cards(THREAD, '"Find the hag\'s mirror"', "Open or change a thread of the story, or list them.")
