"""A sentence for every reason that something is refused. Each game adds its own."""

from rules.refusal import Objection
from views.language import N_, _, lookup
from views.words import heat_refusals, names, rallyman_refusals

FIELDS = {
    "adjust": N_("Limit adjustment"),
    "boost": N_("Boost"),
    "car": N_("Car"),
    "cards": N_("Time cards"),
    "cooldown": N_("Cooling"),
    "corner": N_("Corner"),
    "corners": N_("Corners"),
    "crash_time": N_("Crash"),
    "crashes": N_("Crashes"),
    "damage": N_("Damage"),
    "dice": N_("Dice"),
    "dirt": N_("Dirt markers"),
    "engine": N_("Engine"),
    "faces": N_("! faces"),
    "first": N_("The number just past the start line"),
    "gear": N_("Gear"),
    "heat": N_("Heat cards"),
    "inner": N_("Inner line"),
    "lap": N_("Lap"),
    "laps": N_("Laps"),
    "legend": N_("Legends line"),
    "limit": N_("Limit"),
    "limits": N_("Limit"),
    "name": N_("Name"),
    "number": N_("Number"),
    "order": N_("Order"),
    "outer": N_("Outer line"),
    "paid": N_("Really handed over"),
    "place": N_("Place"),
    "points": N_("Points"),
    "rolled": N_("Dice"),
    "route": N_("Route"),
    "shortcut": N_("Shortcut"),
    "sisu_time": N_("SISU"),
    "spare_time": N_("Spare wheel"),
    "spares": N_("Spare wheel"),
    "speed": N_("Speed"),
    "spent": N_("Seconds tokens"),
    "stages": N_("Stages"),
    "stress": N_("Stress cards"),
    "then": N_("Number past it"),
    "time": N_("Time"),
    "title": N_("Title"),
    "tokens": N_("Seconds tokens"),
    "track": N_("Track"),
}

SENTENCES = {
    "field_missing": N_("%(field)s: this is needed."),
    "field_unknown": N_("%(field)s: there is no such field here."),
    "field_too_low": N_("%(field)s: the least it can be is %(least)d."),
    "field_too_high": N_("%(field)s: the most it can be is %(most)d."),
    "field_too_long": N_("%(field)s: keep it to %(most)d characters."),
    "field_too_many": N_("%(field)s: there can be %(most)d at most."),
    "field_not_number": N_("%(field)s: this must be a whole number."),
    "field_not_choice": N_("%(field)s: this must be one of %(choices)s."),
    "field_unreadable": N_("%(field)s: this cannot be read."),
    "body_unreadable": N_("That request cannot be read. Send a form or a JSON object."),
    "body_too_large": N_("That request is over %(most)d kB, far more than any tap needs."),
    "kind_unknown": N_("This game has no such action."),
    "name_needed": N_("Type a name first."),
    "colour_taken": N_("%(name)s has that colour. Pick another."),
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
    "entry_undone": N_("That entry is already undone."),
    "entry_of_other_car": N_("That entry belongs to another car."),
    "logged_in_its_place": N_("Something else has since been logged in its place. Undo that first."),
    "put_back_in_order": N_("It rests on an earlier entry that is undone. Put that back first."),
    "changes_finished": N_("That would also change a result that is already in, in stage or race %(part)d."),
    "settings_not_undone": N_("Play has gone on with that set-up. Change it back instead."),
    "set_up_since": N_(
        "Another device has changed the set-up since this page was opened. Saving again replaces that."
    ),
    "not_gone_home": N_("%(name)s is at the table."),
    "back_from_next": N_("The car takes any later start. Results that are in stay as they are."),
    "name_taken": N_("%(name)s is already at this table. Is this you?"),
    "start_has_entries": N_("The start can be undone only while nothing stands after it."),
    "car_has_played": N_("%(name)s has already played. Use “Go home” instead."),
    "cannot_amend": N_("That entry cannot be amended. Undo it and log it again."),
    "started_since": N_("A new stage or race has started since that was tapped, so it was not logged."),
    "started_again": N_("The start of the stage or race that it was tapped in has since been undone."),
    "logged_since": N_("Another phone has just logged for %(name)s. Check that this is still needed."),
    "log_full": N_("A table holds %(most)d entries at most. Start a new one."),
    "not_seated": N_("This phone has no seat at the table. Join, or ask for your car back."),
    "not_your_car": N_("That is not your car."),
    "host_only": N_("Only the host can do that."),
    "one_car_each": N_("This phone already has a car. The host can add more drivers."),
    "table_locked": N_("The host has locked the table against new drivers."),
    "own_request": N_("Another phone at the table must approve that."),
    "wrong_key": N_("That link's key is wrong. Copy the whole link."),
    "owner_only": N_("This is for the machine's owner. Open the link that Codriver printed in its terminal."),
    "another_site": N_("That came from another site, so it was refused."),
    "address_unknown": N_("This machine no longer has that address."),
    "table_unknown": N_("No table has that code. It has six letters and digits, shown under the QR code."),
    "page_unknown": N_("There is nothing at this address."),
    "too_many_guesses": N_("Too many wrong codes. Wait a minute and try again."),
    "too_many_phones": N_("A table seats %(most)d phones at most."),
    "too_many_streams": N_("Too many screens are following this table. Close some and try again."),
    "too_many_tables": N_("This server holds %(most)d tables, its limit. Its owner can delete old ones."),
    "too_many_tracks": N_("You have %(most)d saved tracks, the limit. Delete one first."),
    "storage_busy": N_("The database is busy, so nothing was saved yet. Trying again is safe."),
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
    "file_settings": N_("The file's game or settings are damaged."),
    "file_entry": N_("Entry %(entry)d in the file is damaged."),
    "file_inconsistent": N_("The file's entries contradict each other."),
    **rallyman_refusals.SENTENCES,
    **heat_refusals.SENTENCES,
}


def field_label(field: str | None) -> str:
    named = [part for part in (field or "").split(".") if not part.isdigit() and part != "[key]"]
    return _(FIELDS[named[-1]]) if named and named[-1] in FIELDS else field or _("The request")


def explain(objection: Objection, field: str | None = None) -> str:
    name = names.translated(str(objection.figures.get("name", "")))
    try:
        return lookup(SENTENCES[objection.reason]) % {
            **objection.figures,
            "name": name,
            "field": field_label(field),
        }
    # A mark in an imported log can hold any reason and any figures.
    except (KeyError, TypeError):
        return _("It is against the rules.")
