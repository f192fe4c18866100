"""A mock of the desktop's screen saver, which a browser asks to stay away."""

import threading
from contextlib import contextmanager, suppress

from jeepney import HeaderFields, MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection


class ScreenSaver:
    def __init__(self):
        self.asked, self.holds = 0, set()

    def answer(self, call):
        match call.header.fields[HeaderFields.member]:
            case "Inhibit":
                self.asked += 1
                self.holds.add(self.asked)
                return new_method_return(call, "u", (self.asked,))
            case "UnInhibit":
                self.holds.discard(call.body[0])
        return new_method_return(call)


@contextmanager
def screen_saver(environment):
    saver, over = ScreenSaver(), threading.Event()

    def serve():
        while not over.is_set():
            with suppress(TimeoutError):
                message = bus.receive(timeout=0.1)
                if message.header.message_type == MessageType.method_call:
                    bus.send(saver.answer(message))

    with open_dbus_connection(environment["DBUS_SESSION_BUS_ADDRESS"], auth_timeout=60) as bus:
        bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        serving = threading.Thread(target=serve)
        serving.start()
        try:
            yield saver
        finally:
            over.set()
            serving.join()
