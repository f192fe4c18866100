"""A sentence for every reason that a club refuses something."""

from views.words.language import N_
from views.words.refusals import Wording

FIELDS = {
    "best": N_("Results that count"),
    "date": N_("Date"),
    "factor": N_("Factor"),
    "from": N_("First day"),
    "game": N_("Game"),
    "places": N_("Places"),
    "to": N_("Last day"),
}
SENTENCES = {
    "club_unknown": N_(
        "No club has that code. It has six letters and digits, shown under its QR code. "
        "If it used to work, ask the organiser for the new link."
    ),
    "club_damaged": N_(
        "This club is damaged and cannot be opened. It can still be exported as it is stored."
    ),
    "keeper_only": N_("Only the club's organiser can do that."),
    "members_only": N_("That is for the club's members. Join one of its tables with this phone first."),
    "night_code_needed": N_("To join a table, scan tonight's QR code. The organiser has it."),
    "dealt_again_scan": N_(
        "The tables have been drawn again. Once they are open, scan the night's QR code to find yours."
    ),
    "night_unknown": N_("No club night has that code. Scan tonight's QR code, which the organiser has."),
    "night_is_over": N_("That club night is over. Each night has a QR code of its own."),
    "table_closed": N_("This table's evening is over, so only a host can let a new phone in."),
    "table_undated": N_("That table came from a file with no dates. Say which day it was played on."),
    "result_waits_for_room": N_(
        "That table has a result that its club has no room for. The organiser must make room, or take it out."
    ),
    "zone_unknown": N_("That is not a time zone. Write it like this: Europe/Copenhagen."),
    "which_member": N_("Is this the %(name)s who is a member, or someone else?"),
    "who_came": N_(
        "The club has a member called %(name)s. Say whether that is who came. Then draw the tables."
    ),
    "member_has_a_car": N_("%(name)s already has a car at this table."),
    "typed_twice": N_("%(name)s is typed twice. If they are two people, add a letter to one of the names."),
    "places_odd": N_(
        "The places %(places)s are not a finishing order, such as 1, 2, 3 or 1, 1, 3. "
        "Fix them, or save again to keep them."
    ),
    "last_keeper": N_("You are the club's only organiser. Let someone else scan the private code first."),
    "too_many_clubs": N_("This server is full: it holds %(most)d clubs. Ask its owner to delete an old one."),
    "share_of_clubs_used": N_(
        "Your network has already started %(most)d clubs, which is the most that this server allows."
    ),
    "too_many_members": N_("A club holds %(most)d names at most."),
    "too_many_results": N_("A club holds %(most)d results at most, with %(places)d places in all."),
    "too_many_seasons": N_("A club holds %(most)d seasons at most."),
    "member_unknown": N_("The club has no such member."),
    "result_unknown": N_("The club has no such result."),
    "season_unknown": N_("The club has no such season."),
    "member_name_taken": N_("The club already has %(name)s. If they are one person, merge them."),
    "merge_with_self": N_("Pick two different members."),
    "merge_raced": N_(
        "%(name)s and %(other)s raced each other on %(day)s. If they are one person, fix that result first."
    ),
    "in_it_twice": N_("%(name)s is in this result twice."),
    "place_unreadable": N_("%(name)s: “%(value)s” is not a place. Type a number, or DNF."),
    "nobody_tapped": N_("Tap at least one name."),
    "season_backwards": N_("The last day comes before the first."),
    "season_name_taken": N_("That game already has a season called %(name)s."),
    "changed_since": N_(
        "That has been changed elsewhere since you opened this page. Save again to use your version."
    ),
    "already_seated": N_("%(name)s has a car at table %(number)d. Remove it there first."),
    "nobody_came": N_("First tap the names of those who are here."),
    "too_many_came": N_("A night has %(most)d tables at most. Put more drivers at each."),
    "dealt_table_full": N_("A table seats %(most)d drivers at most."),
    "dealt_again": N_("The tables have been drawn again since you opened this page."),
    "table_of_another_club": N_(
        "That table counts for another club, whose organiser must take it out first."
    ),
    "file_club": N_("The club's file is damaged, at “%(within)s”."),
    "sheet_empty": N_("The file is empty. Choose a spreadsheet."),
    "sheet_unreadable": N_(
        "That file cannot be read as a spreadsheet. Save it as xlsx with no password, or as CSV in UTF-8."
    ),
    "sheet_too_large": N_("The file is too large: a spreadsheet is %(most)d MB and %(rows)d rows at most."),
    "workbook_too_large": N_(
        "The workbook is too large: %(most)d MB unpacked and %(rows)d rows at most. Save its results as CSV."
    ),
    "sheet_old_or_locked": N_(
        "That is an old .xls workbook, or one with a password. Save it as xlsx with no password."
    ),
    "sheet_is_ods": N_("That is an OpenDocument file. Save it as xlsx or CSV."),
    "sheet_is_strict": N_(
        "That workbook was saved as Strict Open XML. Save it as an ordinary Excel workbook."
    ),
    "sheet_is_json": N_("That is a JSON file. To import a table or a club, open Tools on the home page."),
    "sheet_no_headings": N_(
        "No results were found. Say which columns have the drivers, and their places, points or times."
    ),
    "sheet_no_results": N_("The file has headings, but no places under them."),
    "sheet_no_game": N_("Choose the game that these results are from, or give the file a Game column."),
    "dates_in_doubt": N_("We cannot tell whether the day or the month comes first in %(value)s."),
    "results_differ": N_(
        "The club has %(count)d of these races with other places or points, the first on %(day)s. "
        "Choose whether to keep them, replace them or add the file's too."
    ),
    "row_too_long": N_("Line %(line)s is too long: a row has %(most)d columns at most."),
    "row_quote": N_("Line %(line)s opens a quotation mark that is never closed."),
    "row_same_times": N_("Line %(line)s: everyone in that race has the same time. Give their places."),
    "row_no_date": N_("Line %(line)s has no date."),
    "row_year": N_(
        "Line %(line)s: “%(value)s” is not between the years %(least)d and %(most)d, which a club can hold."
    ),
    "row_date": N_("Line %(line)s: “%(value)s” is not a date."),
    "row_date_turned": N_(
        "Line %(line)s: “%(value)s” has its day and month the other way round from the rest."
    ),
    "row_no_name": N_("Line %(line)s has no driver's name."),
    "row_text": N_("Line %(line)s: “%(value)s” is over %(most)d characters, or has some that are not text."),
    "row_place": N_("Line %(line)s: “%(value)s” is not a place. Write a number, DNF, or a dash for absent."),
    "row_no_place": N_("Line %(line)s: %(name)s has no place, and the others have places."),
    "row_time": N_("Line %(line)s: “%(value)s” is not a time. Write it as 5:44, or in seconds."),
    "row_twice": N_(
        "Line %(line)s: %(name)s is in that race twice. Give two races on one day different names."
    ),
    "row_points": N_("Line %(line)s: “%(value)s” is not a number of points."),
    "cell_error": N_("Cell %(cell)s holds the error %(value)s. Fix its formula, or leave its row out."),
    "cell_no_value": N_(
        "Cell %(cell)s has a formula but no saved value. Open the file in a spreadsheet, and save it."
    ),
    "stages_need_times": N_("Columns for stages are added up, so they need times or points."),
    "column_unread": N_("We do not know what column %(column)s holds. Give it a label, or choose Ignore."),
    "column_guessed": N_("The label of column %(column)s is only a guess."),
    "figures_add_up": N_("Probably points: each row adds up to its total."),
    "figures_like_points": N_("Probably points: they do not look like places."),
    "figures_unsure": N_("They could be places, points or times."),
    "place_above_drivers": N_(
        "Line %(line)s: %(name)s has place %(place)d, but that race has only %(drivers)d in it."
    ),
    "race_of_one": N_("Line %(line)s: %(name)s is alone in that race, and so wins it."),
    "race_no_winner": N_("Line %(line)s: that race has no winner."),
    "race_like_two_tables": N_(
        "Line %(line)s: that race looks like two tables in one. Give each a name of its own."
    ),
    "sheet_all_ones": N_("Line %(line)s and all the rest have only 1s, as in a list of who came."),
    "points_against_places": N_(
        "Line %(line)s: %(name)s has more points than %(other)s, who finished ahead."
    ),
    "total_differs": N_("%(name)s has a total of %(theirs)s in the sheet, but we make it %(ours)s."),
    "rank_differs": N_("%(name)s is ahead of %(other)s in the sheet, but behind by our count."),
    "row_like_a_heading": N_("Line %(line)s is called “%(value)s”, so it is not read as a driver."),
    "stage_missing": N_("Line %(line)s: %(name)s has no time for a stage, and so did not finish."),
    "times_in_doubt": N_("We cannot tell whether %(value)s begins with minutes or with hours."),
    "no_dates": N_("The file gives these races no dates. When was the first?"),
    "same_on_another_day": N_(
        "The club has “%(value)s” with the same places on %(day)s. If it is the same race, give it that date."
    ),
    "status_unknown": N_("Line %(line)s: %(name)s has the status “%(value)s”, which is read as finished."),
    "second_table": N_(
        "Line %(line)s: “%(value)s” may begin another table. Leave out any rows that are not drivers."
    ),
    "row_date_held": N_("Line %(line)s: “%(value)s” has no date, and is read as a race on the day above."),
    "name_marked": N_("Line %(line)s: “%(value)s” and %(name)s will be two different members."),
    "date_no_year": N_("The date “%(value)s” has no year."),
    "date_from_a_title": N_("The race's date is taken from its title, “%(value)s”."),
    "date_far_ahead": N_("The date “%(value)s” is more than a year from now."),
    "dates_far_apart": N_("There are over ten years between “%(one)s” and the next date, “%(other)s”."),
    "row_crowded": N_("Line %(line)s: a race has %(most)d places at most."),
}
WORDING = Wording(SENTENCES, FIELDS)
