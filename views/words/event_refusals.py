"""A sentence for every reason that an event refuses something."""

from views.words.language import N_
from views.words.refusals import Wording

FIELDS = {
    "closes": N_("Last day"),
    "cuts": N_("Semi-final and final"),
    "expected": N_("People expected"),
    "minutes": N_("Minutes"),
    "seconds": N_("Seconds"),
    "names": N_("Names"),
    "rounds": N_("Rounds"),
    "table_size": N_("Most at a table"),
}
SENTENCES = {
    "event_unknown": N_("The club has no such event. It may have been deleted."),
    "event_key_needed": N_("To take part, open the event's link or scan its QR code. The organiser has it."),
    "event_over": N_("This event is over."),
    "not_for_this_event": N_("This kind of event does not have that."),
    "too_many_events": N_("A club keeps %(most)d events at most. Delete an old one to make room."),
    "too_many_entrants": N_("An event takes %(most)d people at most."),
    "too_few_entrants": N_("A round needs at least two people."),
    "entrant_removed": N_("%(name)s has been removed from the club. Ask the organiser to put them back."),
    "entrant_has_left": N_("%(name)s has gone home. Bring them back first."),
    "entrant_was_drawn": N_(
        "%(name)s has been drawn to a table, so they stay on the list. They can go home."
    ),
    "merge_entered": N_(
        "%(name)s and %(other)s are both in %(event)s. If they are one person, take one off its list first."
    ),
    "table_of_an_event": N_("That table is part of an event, so it cannot be used for anything else."),
    # A tournament
    "cuts_grow": N_("Each round after qualifying must have fewer people than the one before."),
    "final_too_large": N_("The final is at one table, so it takes %(most)d people at most."),
    "format_in_use": N_("%(field)s: that would change a round that has been drawn."),
    "qualifying_over": N_("Qualifying is over, so nobody new can join."),
    "round_unknown": N_("That round has no such table. It may have been drawn again."),
    "round_not_over": N_("Table %(table)d has no result for round %(round)d yet. Enter it first."),
    "round_has_begun": N_("That round has begun, so its draw stays."),
    "drawn_again": N_("The round has been drawn again since you opened this page."),
    "tie_at_the_cut": N_(
        "These are level, and not all can go through: %(names)s. Choose %(room)d of them, or draw lots."
    ),
    "table_has_result": N_("Table %(table)d has finished its race."),
    "not_your_table": N_("That is for the drivers at that table, and for the organiser."),
    "not_at_this_table": N_("%(name)s is not at this table."),
    "place_missing": N_("%(name)s has no place yet. Give one, or choose “Did not finish”."),
    "result_confirmed": N_("This table's result is confirmed. If it is wrong, ask the organiser to fix it."),
    "table_drawn_again": N_("The tables have been drawn again. Find your table on the event's page."),
    "one_race_a_table": N_("A tournament's table has one race. The next round is on the event's page."),
    # The rally of the week
    "rally_still_open": N_("Until the rally closes, drivers correct their times at their own tables."),
    "not_in_the_rally": N_("%(name)s is not in this rally's result."),
    "total_impossible": N_("Type the total time of the whole rally, in minutes and seconds."),
    "closes_in_the_past": N_("That day has passed. Pick today or a later day."),
    "rally_closed": N_("This rally has closed."),
    "course_is_fixed": N_(
        "The organiser has fixed this rally's set-up, so that everyone drives the same rally."
    ),
    "attempt_elsewhere": N_(
        "%(name)s has started on another phone or browser. "
        "Go on there, or ask the organiser to allow a new phone."
    ),
    "attempt_used": N_("%(name)s has already started this rally. Everyone has one attempt."),
    "attempt_lost": N_("The table of that attempt is gone. The organiser can give you a new attempt."),
    "too_many_attempts": N_("A rally allows %(most)d new attempts at most."),
    "times_hidden": N_("The times are hidden until your own rally is over, or the event has closed."),
}
WORDING = Wording(SENTENCES, FIELDS)
