"""A screen, a message bus and a home folder of the test's own, so that a browser meets nobody's real ones."""

import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests import programs
from tests.running import missing

# With no folder of services, the bus starts nothing by itself.
BUS = """<busconfig>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"""


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def session_of(leader):
    """All that a program has started and that still runs, even what has lost its parent."""
    members = []
    for process in psutil.process_iter():
        with suppress(OSError):
            if os.getsid(process.pid) == leader.pid and not ended(process):
                members.append(process)
    return members


@contextmanager
def running(command, log, **options):
    with log.open("ab") as output:
        usual = {"stdout": output, "stderr": output, "start_new_session": True}
        leader = subprocess.Popen(command, **usual | options)
    with leader:
        try:
            yield leader
        finally:
            # Asked politely, a screen and a bus remove their sockets.
            leader.terminate()
            with suppress(subprocess.TimeoutExpired):
                leader.wait(10)
            while members := session_of(leader):
                for process in members:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


def own_home(folder):
    """An environment with no proxy, screen, bus or sound server from outside."""
    folder.mkdir(mode=0o700, exist_ok=True)
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(folder),
        "XDG_RUNTIME_DIR": str(folder),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "PULSE_SERVER": f"unix:{folder}/no-sound",
        "NO_AT_BRIDGE": "1",
    }


@contextmanager
def desktop(folder):
    """Gives the environment of a program that is to run on it."""
    programs.desktop() or missing("Xvfb or dbus-daemon")
    environment = own_home(folder)
    (folder / "bus.conf").write_text(BUS)
    with ExitStack() as stack:

        def address_of(*command):
            log = folder / "desktop.log"
            program = stack.enter_context(running(command, log, stdout=subprocess.PIPE, env=environment))
            address = program.stdout.readline().decode().strip()
            assert address, log.read_text()
            return address

        screen = address_of(
            "Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp", "-noreset"
        )
        bus = address_of("dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        yield environment | {"DISPLAY": f":{screen}", "DBUS_SESSION_BUS_ADDRESS": bus}
