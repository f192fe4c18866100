"""Back and the dialogs, in WebKit and in Firefox."""

MENU = "[aria-label=Menu]"


def test_back_closes_a_dialog_and_then_leaves_whatever_dialogs_were_open(phone, server):
    table = f"/t/{server.phone().open().code}"

    def is_at(path, dialog=False):
        here = """() => [location.pathname, Boolean(document.querySelector("dialog[open]")),
            Boolean(history.state?.dialog), document.readyState]"""
        phone.until(
            lambda: phone.run(here) == [path, dialog, dialog, "complete"], f"{path}, dialog: {dialog}"
        )

    def back():
        phone.run("() => history.back()")

    def follow_a_link_and_return():
        phone.tap("#dialog a", "Log")
        is_at(f"{table}/log")
        back()

    phone.visit(table)
    for close in (
        back,
        lambda: phone.tap("#dialog [data-close]"),
        phone.driver.refresh,
        follow_a_link_and_return,
    ):
        phone.tap(MENU)
        is_at(table, dialog=True)
        close()
        is_at(table)
    back()
    is_at("/")
