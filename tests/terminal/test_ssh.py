"""Through real OpenSSH, as docs/ssh.md says to."""

import os
import re
import signal
import string
import subprocess
from contextlib import closing, suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest

from tests.faults.fights import LONG, TRACKER, files, noted
from tests.terminal.driver import BACKSPACE, DOWN, eventually
from tests.terminal.openssh import Server, program
from tests.terminal.playing import DIE_WANTED, begin_attack, finish_attack, note, notes, opened
from tests.web.serving import Served

MANUAL = (Path(__file__).parents[2] / "docs/ssh.md").read_text(encoding="utf-8")
PLAYERS_LINE, SEATS_LINE = re.findall(r"^(restrict.*\") ssh-ed25519", MANUAL, re.MULTILINE)
PLAY, BY_PATH, IN_TMUX = re.findall(r"^ssh -t gm@example.org (.*)", MANUAL, re.MULTILINE)
SECRETS = [b"Lurker", b"traitor", b"reinforcements"]


@pytest.fixture
def server(home, tmp_path):
    fight = noted(0)
    fight.do("add Lurker side=security hidden=yes")
    fight.do("Bo: note a traitor")
    fight.do("note reinforcements soon")
    watch = PLAYERS_LINE.replace("/home/gm/.local/bin/tracker", TRACKER).replace("dock", "fight")
    seat = SEATS_LINE.replace("/home/gm/.local/bin/tracker", TRACKER).replace("dock", "fight")
    with Server(tmp_path / "ssh", home, {"gm": "", "player": watch, "seat": seat}) as running:
        yield running


@pytest.fixture
def play(tmp_path):
    """The command to run on the server, and a way to list those it started that still run."""
    pids, script = tmp_path / "pids", tmp_path / "play"
    pids.touch()
    script.write_text(f"#!/bin/sh\necho $$ >> {pids}\nexec {PLAY.replace('dock', 'fight')}\n")
    script.chmod(0o700)

    def running():
        return [pid for pid in pids.read_text().split() if is_tracker(pid)]

    yield str(script), running
    for pid in running():
        with suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGKILL)


def is_tracker(pid):
    listed = subprocess.run(["ps", "-ww", "-o", "args=", "-p", pid], capture_output=True, text=True)
    return "tracker play fight" in listed.stdout


def test_the_full_path_reaches_the_server_with_its_tilde():
    sent = subprocess.run(["sh", "-c", f"echo {BY_PATH}"], capture_output=True, text=True)
    assert sent.stdout == "~/.local/bin/tracker play dock\n"


def test_cutting_the_link_mid_question(server, play):
    script, running = play
    login = server.ssh("gm", "-t", run=script)
    with opened(login) as terminal:
        begin_attack(terminal)
        assert len(running()) == 1
        terminal.process.kill()
    eventually(lambda: not running(), "the tracker to end")
    with opened(login) as terminal:
        finish_attack(terminal)
        terminal.press("q")
        assert terminal.exit_status() == 0
    assert not running()


def test_a_stalled_login_does_not_block_the_next(server, play):
    script, running = play
    login = server.ssh("gm", "-t", run=script)
    with opened(login) as stalled:
        begin_attack(stalled)
        stalled.process.send_signal(signal.SIGSTOP)
        with opened(login) as fresh:
            finish_attack(fresh)
            assert len(running()) == 2
        stalled.process.send_signal(signal.SIGCONT)
        stalled.wait_until_gone(DIE_WANTED)
    eventually(lambda: not running(), "both trackers to end")


def test_cutting_the_link_inside_tmux(server, play):
    script, running = play
    with TemporaryDirectory() as short:  # a socket's path has a limit
        tmux = [program("tmux"), "-S", f"{short}/socket", "-f", os.devnull]
        run = IN_TMUX.replace(PLAY, script).replace("tmux", " ".join(tmux))
        try:
            with opened(server.ssh("gm", "-t", run=run)) as terminal:
                terminal.wait_for("quit")
                begin_attack(terminal)
                terminal.process.kill()
            with opened(server.ssh("gm", "-t", run=run)) as terminal:
                finish_attack(terminal)
                note(terminal, "in tmux")
                assert len(running()) == 1
        finally:
            subprocess.run([*tmux, "kill-server"], capture_output=True)
    eventually(lambda: not running(), "the tracker to end with tmux")
    assert notes()[-1] == "in tmux"


def test_no_key_leads_a_player_anywhere_else(server, home):
    with opened(server.ssh("gm", "-t", run="tracker play fight"), size=(160, 48)) as gm:
        gm.press(DOWN)
        gm.wait_for(lambda text: all(secret.decode() in text for secret in SECRETS))
    before = files(home)
    controls = [chr(code) for code in range(32) if chr(code) not in "\x03\x11\x1b"]
    specials = [f"\x1b[{code}" for code in ["C", "D", "Z", "5~", "6~", "11~", "21~"]]
    keys = sorted({*string.printable, *controls, *specials} - {"q", "i"})
    # On the sheet, ← and → step to another unit, so they go as a pair.
    right, left = specials[:2]
    every_key = [right + left, *(key for key in keys if key not in (left, right))]
    on_sheet = every_key if LONG else "v:?ue\x10\r\t"
    with opened(server.ssh("player")) as player:
        # On the board, and then on a unit's sheet. The arrow shows when each has been drawn.
        selected = cycle("b12a")
        for burst in [*keys, *(f"i{key}{BACKSPACE}" for key in on_sheet)]:
            player.press(burst + DOWN)
            player.wait_for(f"›{next(selected)} ")
        player.wait_for("as seen by crew")
        player.press(":undo\r")
        player.paste("undo\nnote pasted\n")
        player.press("\x03")
        assert player.exit_status() == 0
        assert b"as seen by crew" in player.output
        assert [secret for secret in SECRETS if secret in player.output] == []
    assert files(home) == before


def test_a_player_gets_no_command_file_or_tunnel(server, home):
    def attempt(key, *options, stdin=b"", **how):
        login = server.ssh(key, *options, **how)
        return subprocess.run(login, input=stdin, capture_output=True, timeout=60)

    with opened(server.ssh("player", "-t", run="tracker play fight")) as player:
        player.wait_for("as seen by crew")
        player.press("q")
        assert player.exit_status() == 0

    # Each works for the GM's own key, so it is the player's line that stops it.
    own_port = f"127.0.0.1:{server.port}"
    for options, how, sign in [
        (["-T"], {"run": "tracker log fight"}, b"traitor"),
        (["-T"], {"stdin": f"{TRACKER} log fight\n".encode()}, b"traitor"),
        (["-b", "-"], {"client": "sftp", "stdin": f"@ls {home}\n".encode()}, b"encounters"),
        (["-W", own_port], {}, b"SSH-2.0"),
    ]:
        assert sign in attempt("gm", *options, **how).stdout
        refused = attempt("player", *options, **how)
        assert (refused.stdout, bool(refused.returncode)) == (b"", True)
    listen = ["-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{own_port}"]
    assert b"Allocated port" in attempt("gm", *listen, run="true").stderr
    assert b"forwarding failed" in attempt("player", *listen, run="true").stderr


def test_a_seat_by_forced_command_finds_its_question_after_a_cut(server):
    login = server.ssh("seat", "-t", run="tracker play fight")
    with opened(login) as cut:
        cut.wait_for("Your move")
        cut.press("a1")
        cut.wait_for("at best")
    with opened(login) as again:
        again.wait_for("at best")
        again.press("0")
        again.wait_for("Rolled 10")
        again.press("q")
        assert again.exit_status() == 0
    assert [secret for secret in SECRETS if secret in cut.output + again.output] == []


def test_the_tunnels_key_reaches_the_pages_and_nothing_else(home, tmp_path):
    page = (Path(__file__).parents[2] / "docs/players.md").read_text(encoding="utf-8")
    options = re.search(r"^(restrict.*\") ssh-ed25519", page, re.MULTILINE)[1]
    served = Served(noted(0))
    port, link = served.server.port, urlsplit(served.links["crew"])
    keys = {"ana": options.replace("8737", str(port))}
    request = f"GET {link.path} HTTP/1.1\r\nHost: localhost:1\r\nConnection: close\r\n\r\n"
    with closing(served), Server(tmp_path / "ssh", home, keys) as server:
        tunnel = server.ssh("ana", "-W", link.netloc)
        with subprocess.Popen(tunnel, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as open_:
            open_.stdin.write(request.encode())
            open_.stdin.flush()
            assert b"200 OK" in open_.stdout.readline()
        listen = ["-oExitOnForwardFailure=yes", "-N", "-R", f"127.0.0.1:0:{link.netloc}"]
        for login in (
            server.ssh("ana", "-W", f"127.0.0.1:{server.port}"),
            server.ssh("ana", *listen),
            server.ssh("ana", run="echo in"),
        ):
            refused = subprocess.run(login, input=b"", capture_output=True, timeout=60)
            assert (refused.stdout, bool(refused.returncode)) == (b"", True)
