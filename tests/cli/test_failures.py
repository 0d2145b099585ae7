"""The command as a real process, on a machine that lets it down."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import nbcore
from nbcore.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and Linux's resource limits")

TRAIN, TO_CSV, TO_XLSX = WRITERS = [
    "train rows.csv -o out.json",
    "classify model.json rows.csv -o out.csv",
    "classify model.json rows.csv -o out.xlsx",
]


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def run(tmp_path, monkeypatch, pytestconfig):
    """Runs a command after some Python, and checks that it left every file as it was, and no new one."""
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_text("text,label\n" + "".join(f"red r{n},é\nblue b{n},猫\n" for n in range(200)), "utf-8")
    nbcore.train(["red", "blue"], ["é", "猫"]).save("model.json")
    for line in WRITERS:
        Path(line.split()[-1]).write_text("earlier")

    def run(line, first="", stdout=subprocess.PIPE, **environment):
        before = files()
        program = f"import os, resource, signal, sys\nfrom nbcore.cli import main\n{first}\nsys.exit(main())"
        environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONPATH": str(pytestconfig.rootpath), **environment}
        command = [sys.executable, "-c", program, *line.split()]
        done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment, check=False, timeout=60)
        assert files() == before
        return done

    return run


def one_line(done):
    [line] = done.stderr.decode().splitlines()
    assert done.returncode == 2
    return line


@pytest.mark.parametrize("room", [0, 2000])
@pytest.mark.parametrize("line", WRITERS)
def test_a_disk_that_fills_up(run, line, room):
    assert "Can't write" in one_line(run(line, f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"))


def test_a_disk_that_fills_up_as_a_workbook_is_closed(run):
    Path("rows.csv").write_text("text\nred\nblue\n")
    assert "workbook" in one_line(run(TO_XLSX, "resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))"))


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["inspect rows.csv", "inspect rows.csv --json", "--help", "train --help"])
def test_standard_output_that_is_full(run, line, unbuffered):
    with open("/dev/full", "wb") as full:
        done = run(line, stdout=full, PYTHONUNBUFFERED=unbuffered)
    assert one_line(done) == "nbcore: Can't write to standard output: No space left on device."


def test_a_pipe_that_nobody_reads_is_no_failure(run):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = run("inspect rows.csv", stdout=pipe)
    assert (done.returncode, done.stderr) == (0, b"")


def test_memory_that_runs_out(run):
    Path("rows.csv").write_text(
        "text,label\n" + "".join(f"{' '.join(map(str, range(n, 90_000, 900)))},c{n % 2}\n" for n in range(900))
    )
    limit = "int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize() + 60_000_000"
    done = run(f"{TRAIN} --ngrams 1-10", f"resource.setrlimit(resource.RLIMIT_AS, ({limit},) * 2)")
    assert "not enough memory" in one_line(done)


@pytest.mark.parametrize("output", ["folder", "missing/"])
def test_an_output_that_is_a_folder(run, output):
    Path("folder").mkdir()
    assert one_line(run(f"train rows.csv -o {output}")) == f"nbcore: Can't write {output}: Is a directory."


def test_a_read_only_file_is_not_replaced(run, monkeypatch, capsys):
    Path("out.json").chmod(0o444)
    if os.geteuid() == 0:  # root may write to anything
        monkeypatch.setattr(os, "access", lambda path, _: os.stat(path).st_mode & 0o200)
    assert (main(TRAIN.split()), Path("out.json").read_text()) == (2, "earlier")
    assert capsys.readouterr().err == "nbcore: Can't write out.json: Permission denied.\n"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT], ids=lambda stop: stop.name)
@pytest.mark.parametrize(
    ("line", "during"),
    [(TRAIN, "os.fsync"), (TO_XLSX, "worksheet.Worksheet.write_string"), (TO_XLSX, "zipfile.ZipFile.write")],
)
def test_being_stopped_leaves_no_temporary_file(run, line, during, stop):
    first = f"""
import zipfile
from xlsxwriter import worksheet
signal.signal(signal.SIGHUP, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
{during} = lambda *_: signal.raise_signal({stop.value})
"""
    done = run(line, first)
    assert (done.returncode, done.stderr) == (128 + stop, b"")


def test_a_hangup_that_is_ignored_stays_ignored(run):
    first = "signal.signal(1, signal.SIG_IGN)\nimport json\njson.dumps = lambda _: signal.raise_signal(1)"
    assert run("inspect rows.csv --json", first).returncode == 0


@pytest.mark.parametrize("code_page", ["cp1252", "cp437", "cp932", "ascii"])
def test_redirected_output_is_utf8(run, code_page):
    printed = run("classify model.json --text blue", PYTHONIOENCODING=code_page).stdout.decode()
    assert printed.startswith("猫\n")
    assert "é" in printed
    assert "See “nbcore train --help”" in one_line(run("train", PYTHONIOENCODING=code_page))


def test_a_terminal_keeps_its_encoding(run):
    screen, terminal = os.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as out:
        run("classify model.json --text blue", stdout=out, PYTHONIOENCODING="cp1252")
        assert shown.read(1000).startswith(rb"\u732b")
