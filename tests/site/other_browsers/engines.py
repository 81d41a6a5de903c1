"""Start the system's Firefox or WebKit, and send it WebDriver's commands.

Playwright drives only its own builds of these, and Selenium needs geckodriver, which
Debian lacks. But Firefox takes the same commands on a socket, under other names.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil

# Long, since it is waited out only when something is wrong.
PATIENCE = 240
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
FIREFOX_SETTINGS = """
user_pref("marionette.port", 0); // Any free port, which it writes in its profile.
user_pref("network.dns.disabled", true); // So that it reaches no other host.
user_pref("network.proxy.type", 0);
// Python runs too briefly to repay the compiling of it a second time.
user_pref("javascript.options.wasm_optimizingjit", false);
user_pref("dom.ipc.processPrelaunch.enabled", false); // One tab needs no spares.
"""
COMMANDS = {
    "url": "Navigate",
    "execute/sync": "ExecuteScript",
    "actions": "PerformActions",
    "window/rect": "SetWindowRect",
}


def eventually(attempt, description):
    """Return the first true result of `attempt`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"Waited in vain for {description}"
        time.sleep(0.1)
    return result


@contextmanager
def running(command, home, stdout=None, **environment):
    """Run a program with a home of its own, and end it with all that it starts."""
    environment |= {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
    with psutil.Popen(command, env=environment, stdout=stdout) as process:
        try:
            yield process
        finally:
            for each in [process, *process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


@contextmanager
def firefox(home):
    """Yield a function that sends a command, by Firefox's Marionette protocol."""
    (home / "user.js").write_text(FIREFOX_SETTINGS)
    port_file = home / "MarionetteActivePort"
    with running([FIREFOX, "--headless", "--marionette", "--profile", home], home):
        port = eventually(lambda: port_file.exists() and port_file.read_text(), FIREFOX)
        with (
            socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection,
            connection.makefile("rb") as replies,
        ):

            def receive():
                length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
                return json.loads(replies.read(int(length)))

            def send(name, body):
                text = json.dumps([0, 0, f"WebDriver:{name}", body])
                connection.sendall(f"{len(text)}:{text}".encode())
                *_, error, result = receive()
                assert error is None, error
                return result.get("value")

            receive()  # Its greeting.
            send("NewSession", {"timeouts": {"script": 1000 * PATIENCE}})
            yield lambda command, body: send(COMMANDS[command], body)


@contextmanager
def webkit(home):
    """Yield a function that sends a command to WebKitGTK, which has Safari's engine."""
    # It has no headless mode. Xvfb prints the number of a free display.
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with running(screen, home, subprocess.PIPE) as xvfb:
        display = f":{int(xvfb.stdout.readline())}"
        # With no graphics card, compositing would take most of the processor.
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        with (
            running(["WebKitWebDriver", f"--port={port}"], home, **settings),
            closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection,
        ):

            def is_listening():
                with suppress(ConnectionRefusedError):
                    connection.connect()
                    return True

            def send(path, body):
                connection.request("POST", path, json.dumps(body))
                reply = connection.getresponse()
                value = json.load(reply)["value"]
                assert reply.status == 200, value
                return value

            eventually(is_listening, "WebKitWebDriver")
            wanted = {"alwaysMatch": {"timeouts": {"script": 1000 * PATIENCE}}}
            session = send("/session", {"capabilities": wanted})["sessionId"]
            yield lambda command, body: send(f"/session/{session}/{command}", body)
