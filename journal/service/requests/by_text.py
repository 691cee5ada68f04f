"""Running a game by text."""

from pathlib import Path
from typing import Annotated

from tarry.journal import clock, posts
from tarry.journal.application import require_play, writing
from tarry.journal.commands.secrets import Reveal
from tarry.journal.games import GameSummary, games
from tarry.journal.narration.facts import sentence
from tarry.journal.narration.spans import Mark, Span, spans
from tarry.journal.posts import reminders
from tarry.journal.queries.story import prepared
from tarry.journal.service import answers
from tarry.journal.service.call import Call
from tarry.journal.service.catalog import command
from tarry.journal.service.layout import Cell, columns, say
from tarry.journal.service.outcomes import Reply
from tarry.journal.service.parameters import DICE, ENCOUNTER, POST, Force, argument, flag, option
from tarry.journal.service.requests.forces import Pcs
from tarry.journal.service.steps import posted_rows, take_aside, take_step
from tarry.journal.store import saving
from tarry.rules.refusal import Refusal, the_option, the_options
from tarry.rules.typed import whole
from tarry.rules.wording import counted, listed


@command("post", "--for discord", "medium", *ENCOUNTER)
def post(
    call: Call,
    events: Annotated[list[str] | None, argument("[N]...", "With --vouch, only these.")] = None,
    vouch: Annotated[
        bool, flag("vouch", "Add a fingerprint of what is hidden, which its reveal will prove.")
    ] = False,
    again: Annotated[bool, flag("again", "Repeat the last post.")] = False,
    preview: Annotated[bool, flag("preview", "Show it, and mark nothing as sent.")] = False,
    channel: Annotated[
        str, option("channel", "NAME", "A place to post to, which is told everything once.")
    ] = "",
    sent: Annotated[
        str | None, option("sent", "RECEIPT", "The preview with this receipt was delivered.")
    ] = None,
    nudge: Annotated[bool, flag("nudge", "Only remind those who are waited for.")] = False,
) -> Reply:
    """Print the next message to paste to a player.

    It has what happened since the last post, the choices, the receipt and any seal. The journal
    remembers the medium; the first is sms.
    """
    require_play(call.path)
    if events and not vouch:
        raise Refusal("usage", f"Only {the_option('vouch')} takes the numbers of events.")
    if vouch and (again or preview or nudge or sent is not None):
        others = the_options("again preview nudge sent")
        raise Refusal("usage", f"{the_option('vouch')} takes no {others}.")
    vouched = [whole(n, "The event", 1) for n in events or ()] if vouch else None
    if nudge:
        if again or sent is not None:
            raise Refusal("usage", f"{the_option('nudge')} takes no {the_options('again sent')}.")
        return _nudged(call)
    if sent is not None and (again or preview):
        raise Refusal("usage", f"{the_option('sent')} takes no {the_options('again preview')}.")
    with call.glance() if preview else writing(call.path, call.seat_name) as journal:
        if sent is not None:
            posts.mark_sent(journal, sent, call.encounter, channel)
            marked = {**answers.post(posts.Post([], None, [], None)), "receipt": journal.receipt()}
            return Reply(lambda: marked, lambda: [say("Marked as sent.")])
        made = posts.post(
            journal,
            call.medium,
            call.encounter,
            again=again,
            preview=preview,
            to_channel=channel,
            vouched=vouched,
        )
    if preview and not call.front_end.as_data:
        call.warn("A preview: nothing is marked as sent.")
    data = {**answers.post(made), "receipt": made.receipt}
    return Reply(lambda: data, lambda: posted_rows(made, call))


def _nudged(call: Call) -> Reply:
    with call.glance() as journal:
        made, waiting = reminders.nudge(journal, call.medium, call.encounter)
    data = {**answers.post(made), "waiting_for": waiting.names, "since": waiting.since}
    return Reply(lambda: {**data, "receipt": made.receipt}, lambda: posted_rows(made, call))


@command("reveal", "Marrow", *POST)
def reveal(
    call: Call,
    words: Annotated[
        list[str], argument("WHAT", "The number that `log` shows, or a card's or a clock's name.")
    ],
    kind: Annotated[
        str | None, option("kind", "KIND", "npc, place, thread or clock, if two share a name.")
    ] = None,
) -> Reply:
    """Show the players something hidden, with the proof that it was fixed back then."""
    return take_aside(call, Reveal(" ".join(words), kind))


@command("begin", "Ambush", *DICE, *POST)
def begin(
    call: Call,
    words: Annotated[list[str] | None, argument("[TITLE]", "With none, they are listed.")] = None,
    pcs: Pcs = None,
    party: Annotated[bool, flag("party", "Everyone who is able to fight.")] = False,
) -> Reply:
    """Start a fight that was prepared with --later, with the sheets as they now stand."""
    from tarry.journal.commands.starts import BeginFight

    if words:
        return take_step(call, BeginFight(" ".join(words), tuple(pcs or ()), party))
    ready = [fight for _, fight in prepared(call.read())]
    rows = [say(sentence(fight)) for fight in ready]
    none = "" if call.is_posting else "No fight is prepared. Add --later to a start."
    rows = rows or [say(none or "There is nothing to tell the players.")]
    return Reply(lambda: {"prepared": [fight.terms.title for fight in ready]}, lambda: rows)


@command("games", "", on_a_journal=False)
def games_(call: Call) -> Reply:
    """List every journal: where it stands, whom it waits for, and what is unposted."""

    found = list(games())
    table: list[list[Cell]] = [[game.name, _at_a_glance(game)] for game in found]
    nothing = say("There are no journals in the data folder yet.")
    return Reply(
        lambda: {"games": list(map(answers.as_json, found))},
        lambda: columns(table, 0) if table else [nothing],
    )


def _at_a_glance(game: GameSummary) -> Cell:
    if game.error:
        return Span(game.error["message"], Mark.BAD)
    waits = f"waits for {listed(game.waiting_for)}, since" if game.waiting_for else "last played"
    since = f"; {waits} {clock.ago(game.since)}" if game.since else ""
    unposted = f"; {counted(game.unposted, 'step')} unposted" if game.unposted else ""
    return spans(game.where, since, Span(unposted, Mark.STRONG))


@command("checker", "check.html", on_a_journal=False)
def checker(
    call: Call,
    target: Annotated[Path, argument("[FILE]", "Where to write it.")] = Path("check.html"),
    force: Force = False,
) -> Reply:
    """Write the page in which a player checks their posts' seals and dice."""
    page = Path(__file__).parents[3] / "docs" / "check.html"
    saving.save_text(target, [page.read_text(encoding="utf-8")], call.path, force=force)
    return Reply(
        lambda: {"path": str(target)}, lambda: [say(f"Wrote {target}. It needs no network.")]
    )
