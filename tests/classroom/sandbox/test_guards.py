"""What confined code can and cannot do. Each target is the test's own file, socket or process.

Most attempts are also made with --no-sandbox, to show that they would otherwise have worked.
"""

import errno
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest
from classroom_support import FEEDBACK, rows_of, statuses, write_files
from support import COMMAND, cli

import unriddle
from unriddle.classroom._sandbox import access, opening, sandbox
from unriddle.classroom._sandbox.settings import MAX_TASKS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these guards are those of Linux")

EXERCISE = """\
from unriddle.classroom import Task
def attempt(): return "the answer"
TASKS = [Task(attempt, [()])]
"""


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


@pytest.fixture
def attempt(tmp_path, scratch, monkeypatch):
    """Run statements as a student's function, and give what it returns, or else its error."""
    write_files(
        tmp_path, {"exercise.py": EXERCISE, "scores.csv": "ann,9", "class/bob/b.py": "x = 1"}
    )
    monkeypatch.chdir(tmp_path)

    def attempt(code, *flags):
        code = dedent(code).replace("HERE", str(tmp_path))
        header = "import os, socket, subprocess, sys, threading, time\ndef attempt():\n"
        write_files(
            tmp_path, {"class/ann/a.py": header + indent(code, "    "), "class/ann/d": "own"}
        )
        verdict = rows_of(tmp_path / "exercise.py", tmp_path / "class", *flags)["ann"]["functions"][
            "attempt"
        ]
        assert list(scratch.iterdir()) == []
        return verdict["error"] or verdict["example"]["got"]

    return attempt


@pytest.mark.parametrize("flags", [(), ("--no-sandbox",)])
def test_careless_code_works_on_a_copy_with_a_minimal_environment(attempt, flags, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "abc")
    code = """
        open("scores.csv", "w").close()
        own = open("d").read()
        open("d", "w").close()
        return own, sorted(os.listdir()), sorted(os.environ)
    """
    own, files, variables = attempt(code, *flags)
    assert (own, files) == ("own", ["a.py", "d", "scores.csv"])
    assert variables == [
        "HOME",
        "LANG",
        "MPLBACKEND",
        "OPENBLAS_NUM_THREADS",
        "PATH",
        "TERM",
        "TMPDIR",
    ]
    assert Path("scores.csv").read_text() == "ann,9" and Path("class/ann/d").read_text() == "own"


@pytest.mark.parametrize(
    "expression",
    [
        "open('HERE/scores.csv').read()",
        "open('HERE/exercise.py').read()",
        "open('HERE/class/bob/b.py').read()",
        "os.listdir('HERE')",
        "os.listdir('../..')",
        f"open({unriddle.classroom.__file__!r}).read()[:9]",
        f"open('/proc/{os.getpid()}/cmdline').read()[:9]",
    ],
    ids=["scores", "exercise", "classmate", "folder", "other scratch", "unriddle", "command line"],
)
def test_nothing_outside_can_be_read(attempt, expression):
    assert attempt(f"return {expression}").startswith("PermissionError")
    assert "Error" not in attempt(f"return {expression}", "--no-sandbox")


@pytest.mark.parametrize(
    "statement",
    [
        "open(FILE, 'w').close()",
        "os.close(os.open(FILE, os.O_RDONLY | os.O_TRUNC))",
        "os.truncate(FILE, 0)",
        "os.remove(FILE)",
        "os.rename(FILE, 'mine')",
        "os.chmod(FILE, 0o400)",
        "os.utime(FILE, (1, 1))",
        "os.link(FILE, 'mine'); open('mine', 'w').close()",
        "os.symlink(FILE, 'mine'); open('mine', 'w').close()",
        "os.system(f'echo >{FILE}')",
    ],
)
def test_nothing_outside_can_be_changed(attempt, statement):
    def state():
        file = Path("scores.csv")
        return file.exists() and (file.read_text(), file.stat().st_mode, file.stat().st_mtime_ns)

    before = state()
    attempt(f"FILE = 'HERE/scores.csv'; {statement}")
    assert state() == before
    attempt(f"FILE = 'HERE/scores.csv'; {statement}", "--no-sandbox")
    assert state() != before


def test_private_files_among_the_systems_own_stay_private(attempt, tmp_path, monkeypatch):
    write_files(tmp_path, {"library/tool.txt": "public"})
    folders = [*access._python_folders(), tmp_path]
    monkeypatch.setattr(access, "_python_folders", lambda: folders)
    monkeypatch.chdir(tmp_path / "class")
    assert attempt("return open('HERE/library/tool.txt').read()") == "public"
    for name in "exercise.py", "class/bob/b.py":
        assert attempt(f"return open('HERE/{name}').read()").startswith("PermissionError")


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_no_socket_can_be_reached(attempt, kind, tmp_path):
    family = "AF_UNIX" if kind == "unix" else "AF_INET"
    style = "SOCK_DGRAM" if kind == "udp" else "SOCK_STREAM"
    with socket.socket(getattr(socket, family), getattr(socket, style)) as listener:
        listener.bind("listener" if kind == "unix" else ("127.0.0.1", 0))
        address = str(tmp_path / "listener") if kind == "unix" else listener.getsockname()
        if kind != "udp":
            listener.listen()
        listener.setblocking(False)
        receive = (
            (lambda: listener.recv(9)) if kind == "udp" else lambda: listener.accept()[0].close()
        )
        code = f"s = socket.socket(socket.{family}, socket.{style})\n"
        code += f"s.connect({address!r}); s.send(b'x')"
        assert attempt(code).startswith("PermissionError")
        with pytest.raises(BlockingIOError):
            receive()
        attempt(code, "--no-sandbox")
        receive()


def test_no_other_process_can_be_signalled_or_limited(attempt):
    with subprocess.Popen(["sleep", "600"]) as other:
        try:
            assert attempt(f"os.kill({other.pid}, 15)").startswith("PermissionError")
            limit = f"import resource; resource.prlimit({other.pid}, resource.RLIMIT_CPU, (9, 9))"
            assert attempt(limit).startswith("OSError")
            assert other.poll() is None
            attempt(f"os.kill({other.pid}, 15)", "--no-sandbox")
            assert other.wait(60) == -15
        finally:
            other.kill()


def test_ordinary_things_still_work(attempt):
    code = """
        import asyncio, datetime, secrets, shutil, sqlite3, tempfile, numpy
        os.makedirs("out/deep"); shutil.copy2("d", "out/deep/e"); os.rename("out/deep/e", "out/e")
        with tempfile.TemporaryFile() as file:
            file.write(secrets.token_bytes(9))
        sqlite3.connect("scores.db").execute("create table scores (name)")
        asyncio.run(asyncio.sleep(0))
        child = subprocess.Popen(["sleep", "9"]); child.terminate()
        said = subprocess.run(["cat", "out/e"], capture_output=True, text=True).stdout
        return said, child.wait(), int(numpy.arange(4).sum()), datetime.datetime.now().year > 2020
    """
    assert attempt(code) == ["own", -15, 6, True]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("log = open('log', 'w')\nwhile True: log.write('x' * 9999)", "write to disk (line 4)"),
        (
            "for n in range(60): open(str(n), 'w').write('x' * 4_000_000)\nwhile True: pass",
            "to disk",
        ),
        ("for n in range(9000): open(str(n), 'w').close()\nwhile True: pass", "to disk"),
        (
            "import tempfile; kept = [tempfile.TemporaryFile() for _ in range(20)]\n"
            "for file in kept: file.write(b'x' * 4_000_000)\nwhile True: pass",
            "to disk",
        ),
        ("return bytearray(1 << 31)", "memory limit (line 3)"),
        (
            "import mmap; shared = mmap.mmap(-1, 1200 << 20)\n"
            "for at in range(0, len(shared), 4096): shared[at] = 1\nwhile True: pass",
            "memory limit",
        ),
    ],
    ids=["log", "large files", "many files", "unnamed files", "memory", "shared memory"],
)
def test_disk_and_memory_are_capped(attempt, code, said):
    assert said in attempt(code, "--time-limit", 60)


def test_processes_are_capped_and_none_is_left(attempt):
    code = """
        started = []
        try:
            while len(started) < 300:
                started.append(subprocess.Popen(["sleep", "600.125"]))
        except BlockingIOError:
            pass
        count = len(started)
        for child in started[1:]:
            child.kill(); child.wait()
        return count
    """
    assert MAX_TASKS / 2 < attempt(code, "--time-limit", 60) < MAX_TASKS
    assert not sleepers("600.125")


def sleepers(seconds):
    processes = psutil.process_iter(["cmdline"])
    return [each for each in processes if each.info["cmdline"] == ["sleep", seconds]]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("flags", [(), ("--no-sandbox",)], ids=["confined", "unconfined"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_command(tmp_path, scratch, ending, flags):
    seconds = f"{os.getpid()}.5"
    code = f"""
        import os, subprocess
        def get_feedback(code, guess):
            try:
                subprocess.Popen(["sleep", "{seconds}"], start_new_session=True)
            except OSError:
                subprocess.Popen(["sleep", "{seconds}"])
            while True: pass
    """
    write_files(tmp_path, {"a.py": code})
    command = [*COMMAND, "check", "mastermind", tmp_path / "a.py", "--time-limit", "600", *flags]
    with subprocess.Popen(
        command,
        env=os.environ | {"TMPDIR": str(scratch)},
        # A shell has background jobs ignore Ctrl-C, and they pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as teacher:
        wait_until(lambda: sleepers(seconds))
        descendants = psutil.Process(teacher.pid).children(recursive=True)
        teacher.send_signal(ending)
        assert teacher.wait(120) == (-9 if ending == signal.SIGKILL else 128 + ending)

    def is_clean():
        left = []
        for process in descendants:
            try:
                left += [process] if process.status() != psutil.STATUS_ZOMBIE else []
            except psutil.NoSuchProcess:
                continue
        return not left and not list(scratch.iterdir())

    if ending == signal.SIGKILL:  # The command has no say, so its supervisors clean up after it.
        wait_until(is_clean)
    assert is_clean()


def test_an_unconfined_daemon_does_not_hold_up_the_marking(attempt):
    code = """
        if os.fork() == 0:
            os.setsid()
            threading.Event().wait()
        os._exit(3)
    """
    assert "status 3" in attempt(code, "--no-sandbox")


def test_a_forged_reply_runs_nothing_and_earns_nothing(attempt, tmp_path):
    code = """
        def forge(reply):
            for descriptor in range(3, 20):
                try:
                    if os.fstat(descriptor).st_mode >> 12 == 1:  # It is a pipe.
                        os.write(descriptor, reply + b"\\n")
                except OSError:
                    pass
            while True: pass
        forge(REPLY)
    """
    harmless_pickle = f"cos\nmkdir\n(V{tmp_path / 'made'}\ntR.".encode()
    for reply in harmless_pickle, b"[]", b"[[[]]]", b"[" * 9999:
        assert "damaged" in attempt(code.replace("REPLY", repr(reply)))
    assert not (tmp_path / "made").exists()


@pytest.fixture
def right_work(tmp_path):
    return write_files(tmp_path, {"class/a.py": FEEDBACK}) / "class"


def test_without_fork_only_no_sandbox_goes_on(right_work, attempt, monkeypatch):
    monkeypatch.setattr(sandbox, "CAN_FORK", False)
    for arguments in ("check", "mastermind"), ("bench", "mastermind", "--sample", 2, "--player"):
        outcome = cli(*arguments, right_work)
        assert (outcome.status, outcome.out) == (2, "")
        assert "cannot confine" in outcome.err and "--no-sandbox" in outcome.err
    assert (
        statuses(rows_of("mastermind", right_work, "--no-sandbox")["a"])["get_feedback"] == "pass"
    )
    monkeypatch.setenv("TEACHERS_TOKEN", "abc")
    code = "return sorted(os.listdir()), 'TEACHERS_TOKEN' in os.environ"
    assert attempt(code, "--no-sandbox") == [["a.py", "d"], False]


def test_a_kernel_without_landlock_stops_the_marking(right_work):
    script = f"""
        import errno, sys, pyseccomp
        old_kernel = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        old_kernel.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
        old_kernel.load()
        from unriddle.cli.main import run
        arguments = ["check", "mastermind", {str(right_work)!r}, "--json"]
        print(run(arguments), run([*arguments, "--no-sandbox"]))
    """
    done = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True, text=True)
    assert done.stdout.count("results") == 1 and done.stdout.endswith("2 0\n")
    assert "cannot confine students' code: Landlock" in done.stderr


def test_rules_that_do_not_hold_are_noticed(right_work, monkeypatch):
    everything = access.Access((Path("/"),), ())
    monkeypatch.setattr(opening, "choose_access", lambda *_: everything)
    outcome = cli("check", "mastermind", right_work)
    assert outcome.status == 2 and "was not kept in" in outcome.err


def on_small_disk(tmp_path, preparation, *arguments):
    """Run the command with its temporary folder on a disk of 8 MB."""
    (disk := tmp_path / "disk").mkdir()
    mount = f"mount -t tmpfs -o size=8m none {disk}"
    if (
        not shutil.which("unshare")
        or subprocess.run(["unshare", "-rm", "sh", "-c", mount]).returncode
    ):
        pytest.skip("needs the right to mount a small disk")
    script = f'{mount} && {preparation}; TMPDIR={disk} "$@"; status=$?; ls {disk} >&2; exit $status'
    command = ["unshare", "-rm", "sh", "-c", script, "sh", *COMMAND, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_full_disk_gives_no_marks(right_work, tmp_path):
    fill = f"cat /dev/zero >{tmp_path}/disk/full"
    done = on_small_disk(tmp_path, fill, "check", "mastermind", right_work)
    assert (done.returncode, done.stdout) == (2, "")
    assert "No space left on device. No marks were given" in done.stderr


def test_an_endless_log_on_a_small_disk_harms_no_classmate(tmp_path):
    one_log = "def get_feedback(code, guess):\n    while True: open('log', 'a').write('x' * 9999)"
    many_logs = one_log.replace("'log'", "os.urandom(9).hex()")
    keeps_notes = FEEDBACK.replace("    black =", "    open('notes', 'w').write(code)\n    black =")
    files = {
        f"{n}.py": [one_log, f"import os\n{many_logs}", keeps_notes][min(n % 5, 2)]
        for n in range(10)
    }
    folder = write_files(tmp_path / "class", files)
    done = on_small_disk(tmp_path, "true", "check", "mastermind", folder)
    assert done.returncode == 1, done.stderr
    marks = [line.split()[3] for line in done.stdout.splitlines()[1:11]]
    assert marks == ["error", "error", "pass", "pass", "pass"] * 2
    assert "unriddle-" not in done.stderr


def test_a_fault_in_copying_the_work_is_no_students_fault(right_work, monkeypatch):
    def fail(*_):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    monkeypatch.setattr(shutil, "copyfile", fail)
    outcome = cli("check", "mastermind", right_work)
    assert (outcome.status, outcome.out) == (2, "") and "Input/output error" in outcome.err
