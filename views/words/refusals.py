"""A sentence for every reason that something is refused. Each game adds its own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import cast

from flask import Flask, current_app

from rules.refusal import Objection, Refusal
from views.words import days, names
from views.words.language import N_, _, lookup


@dataclass(frozen=True)
class Wording:
    """The words for the refusals of one game, of the club, or of the whole app."""

    #: The sentence for each reason.
    sentences: Mapping[str, str] = field(default_factory=dict)
    #: The labels of input fields, by name.
    fields: Mapping[str, str] = field(default_factory=dict)
    #: The reasons that can stop applying while a tap waits, for which "Try again" is offered.
    retryable: tuple[str, ...] = ()


FIELDS = {
    "car": N_("Car"),
    "name": N_("Name"),
    "order": N_("Order"),
    "title": N_("Title"),
}
MAY_PASS = ("gone_home", "not_started", "already_retired", "table_locked", "shut_out")
SENTENCES = {
    "field_missing": N_("%(field)s: fill this in."),
    "field_unknown": N_("%(field)s: there is no such field here."),
    "field_too_low": N_("%(field)s: the least it can be is %(least)d."),
    "field_too_high": N_("%(field)s: the most it can be is %(most)d."),
    "field_too_long": N_("%(field)s: keep it to %(most)d characters."),
    "field_too_many": N_("%(field)s: there can be %(most)d at most."),
    "field_not_number": N_("%(field)s: this must be a whole number."),
    "field_not_choice": N_("%(field)s: this must be one of %(choices)s."),
    "field_not_date": N_("%(field)s: this must be a date, such as 2026-03-06."),
    "field_unreadable": N_("%(field)s: this cannot be read."),
    "body_unreadable": N_("That request cannot be read. Send a form or a JSON object."),
    "body_too_large": N_("That request is over %(most)d kB, far more than any tap needs."),
    "kind_unknown": N_("This game has no such action."),
    "name_needed": N_("Type a name first."),
    "colour_taken": N_("%(name)s has that colour. Pick another."),
    "no_car_left": N_("This table is full. All nine cars are taken."),
    "car_unknown": N_("No such car is at this table."),
    "gone_home": N_("%(name)s has gone home."),
    "not_started": N_("The game has not started yet."),
    "nobody_to_start": N_("There is no car to start."),
    "order_incomplete": N_("The order must name every car that starts, once each."),
    "night_over": N_("The night is over."),
    "night_not_over": N_("Finish this night first."),
    "already_finished": N_("%(name)s has already finished."),
    "already_retired": N_("%(name)s has retired."),
    "setting_fixed": N_("That cannot change once the game has started."),
    "entry_unknown": N_("The log has no such entry."),
    "entry_undone": N_("That is already undone."),
    "entry_of_other_car": N_("That belongs to another car."),
    "logged_in_its_place": N_("Something else has since been logged in its place. Undo that first."),
    "put_back_in_order": N_("It needs an earlier entry that has been undone. Put that back first."),
    "changes_finished": N_("That would also change the result of stage or race %(part)d."),
    "settings_not_undone": N_("You have already played with that set-up. Change it back instead."),
    "set_up_since": N_(
        "Another device has changed the set-up since this page was opened. Saving again replaces that."
    ),
    "not_gone_home": N_("%(name)s is at the table."),
    "back_from_next": N_("The driver is back. The results so far stay as they are."),
    "name_taken": N_("%(name)s is already at this table. Is this you?"),
    "start_has_entries": N_("Someone has played since that start. Undo their turns first."),
    "car_has_played": N_("%(name)s has already played. Undo that in the log first, or use “Go home”."),
    "cannot_amend": N_("That cannot be changed. Undo it and log it again."),
    "started_since": N_("A new stage or race has started since that was tapped, so it was not logged."),
    "started_again": N_("You tapped this in a stage or race whose start has been undone."),
    "after_start": N_("The next stage or race had already started. Which one is this for?"),
    "logged_since": N_("Another phone has just tapped for %(name)s. Do you still need this?"),
    "log_full": N_("A table holds %(most)d entries at most. End the night, and start a new one."),
    "not_seated": N_("This phone has not joined the table. Join, or ask for your car back."),
    "not_your_car": N_("That is not your car."),
    "host_only": N_("Only the host can do that."),
    "one_car_each": N_("This phone already has a car. The host can add more drivers."),
    "table_locked": N_("The host has locked the table, so no new driver can join."),
    "own_request": N_("Another phone at the table must allow that."),
    "wrong_key": N_("That link is wrong, or there is a newer one. Copy all of the newest link."),
    "owner_only": N_("Only the owner may see this. Open the link that Codriver printed in its terminal."),
    "passphrase_needed": N_("Opening a table or a club needs this server's passphrase."),
    "passphrase_wrong": N_("That is not the passphrase. Mind the capital letters."),
    "too_many_passphrases": N_("Too many wrong passphrases. Wait a minute and try again."),
    "another_site": N_("That came from another site, so it was refused."),
    "address_unknown": N_("This computer no longer has that address."),
    "table_unknown": N_("No table has that code. It has six letters and digits, shown under the QR code."),
    "no_result_yet": N_("There is no such result yet."),
    "page_unknown": N_("There is nothing at this address."),
    "too_many_guesses": N_("Too many wrong codes. Wait a minute and try again."),
    "too_many_phones": N_("A table has room for %(most)d phones."),
    "too_many_streams": N_("Too many screens are following this table. Close some and try again."),
    "too_many_tables": N_("This server holds %(most)d tables, its limit. Its owner can delete old ones."),
    "too_many_tracks": N_("You have %(most)d saved tracks, the limit. Delete one first."),
    "storage_busy": N_("The server is busy, so nothing was saved yet. It is safe to try again."),
    "storage_full": N_(
        "The server's disk is full or failing, so nothing was saved. Free some space and try again."
    ),
    "server_error": N_("Something went wrong on the server. Trying again is safe."),
    "file_empty": N_("The file is empty. Choose an exported table."),
    "file_too_large": N_("The file is too large: an exported table is %(most)d MB at most."),
    "file_not_export": N_("That is not a table exported from Codriver. Look for a file that ends in .json."),
    "file_encoding": N_("The file was saved in an old text encoding. Save it as UTF-8."),
    "file_cut_off": N_("The file is cut off before its end. Export or copy it again."),
    "file_broken": N_("The file is not valid JSON at line %(line)d."),
    "file_newer": N_(
        "The file is from a newer Codriver (format %(version)d; this one reads %(known)d). Upgrade first."
    ),
    "file_settings": N_("The file's game or settings are damaged, at “%(within)s”."),
    "file_settings_unknown": N_(
        "The file has “%(within)s”, which this Codriver does not know. "
        "It may be from a newer one: upgrade first."
    ),
    "file_entry": N_("Entry %(entry)d in the file is damaged, at “%(within)s”."),
    "file_entry_unknown": N_(
        "Entry %(entry)d in the file has “%(within)s”, which this Codriver does not know. "
        "It may be from a newer one: upgrade first."
    ),
    "file_inconsistent": N_("Entry %(entry)d in the file contradicts those before it, at “%(within)s”."),
    "file_gap": N_("Entry %(entry)d is missing from the file, or out of order."),
    "file_too_long": N_("The file has more than %(most)d entries, which no table holds."),
    "file_marked": N_(
        "Part of this file was damaged on the server's disk. Check the figures beside each “%(mark)s” in it, "
        "and then delete that mark."
    ),
    "too_much_work": N_(
        "That is more work than the server allows: %(seconds)d seconds, and %(most)d MB of memory."
    ),
    "server_busy": N_("The server has too much to do just now. Try again in a moment."),
    "table_damaged": N_(
        "This table is damaged and cannot be opened. You can still export what is left of it."
    ),
    "share_used": N_(
        "This address has opened %(most)d tables, its share of the server. The owner can delete some."
    ),
    "shut_out": N_("This car was sent home and the table is locked. Ask the host to bring it back."),
    "answer_from_home": N_("A driver who has gone home cannot answer that."),
    "car_guarded": N_("That car's phone has said no, so only it or the host can answer."),
}


def init_app(app: Flask, games: Iterable[Wording]) -> None:
    """Merge the games' wording with the shared one. Two different texts for one name raise `ValueError`."""
    sentences, fields, retryable = dict(SENTENCES), dict(FIELDS), list(MAY_PASS)
    for game in games:
        for known, own in ((sentences, game.sentences), (fields, game.fields)):
            if clashes := [name for name, words in own.items() if known.setdefault(name, words) != words]:
                raise ValueError(f"already worded otherwise: {', '.join(clashes)}")
        retryable += game.retryable
    app.extensions["wording"] = Wording(sentences, fields, tuple(retryable))


def wording() -> Wording:
    return cast(Wording, current_app.extensions["wording"])


def field_label(field: str | None) -> str:
    named = [part for part in (field or "").split(".") if not part.isdigit() and part != "[key]"]
    label = wording().fields.get(named[-1]) if named else None
    return _(label) if label else field or _("The request")


def explain(objection: Objection, field: str | None = None) -> str:
    """An objection's sentence in the current language. `field` is the input that it is about."""
    figures = objection.figures
    name = names.translated(str(figures.get("name", "")))
    try:
        return lookup(wording().sentences[objection.reason]) % {
            **figures,
            **({"day": days.day(date.fromisoformat(str(figures["day"])))} if "day" in figures else {}),
            "name": name,
            "field": field_label(field),
        }
    # A mark in an imported log can hold any reason and any figures.
    except (KeyError, TypeError, ValueError):
        return _("It is against the rules.")


def explain_all(refusal: Refusal) -> list[str]:
    return [explain(objection, refusal.field) for objection in (refusal.objection, *refusal.more)]
