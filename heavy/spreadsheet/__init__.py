"""Reading the spreadsheets that people bring. docs/club.md lists what is understood."""
