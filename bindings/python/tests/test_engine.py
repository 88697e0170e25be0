import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import pandas
import pytest

import flipfive
from flipfive import Board, Engine, Puzzle, Score
from flipfive.results import Report

ROOT = Path(__file__).parents[3]


def untimed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: untimed(item) for name, item in value.items() if name != "seconds"}
    return [untimed(item) for item in value] if isinstance(value, list) else value


def test_a_seeded_request_has_the_answer_of_flipfive_json(engine: Engine) -> None:
    """The Rust tests hold that program to the library's answers."""
    lines = (ROOT / "tests/protocols/json/requests.jsonl").read_text(encoding="utf-8")
    program = os.environ.get("FLIPFIVE_PROGRAM", ROOT / "target/debug/flipfive")
    output = subprocess.check_output([program, "json"], input=lines, encoding="utf-8")
    served = {it["id"]: untimed(it["result"]) for it in map(json.loads, output.splitlines())}
    requests = [json.loads(line) for line in lines.splitlines()]
    assert len(served) == len(requests) > 10
    for request in requests:
        assert (
            untimed(engine.request(request["method"], request["params"])) == served[request["id"]]
        )

    best = engine.analyse(Board("renju", "h8h9"), nodes=5000, seed=1, lines=3)
    assert [(it.pv, it.win_rate) for it in best] == [
        (it["pv"], it["win_rate"]) for it in served[2]["lines"]
    ]


@pytest.mark.parametrize(("game", "size"), [("reversi", 6), ("renju", 9)])
def test_it_plays_a_whole_game(engine: Engine, game: str, size: int) -> None:
    board = Board(game, size=size)
    while board.result is None:
        board.push(engine.play(board, level=2, nodes=200, seed=1).move)
    assert len(board.moves) >= 9


def test_scores_print_as_the_commands_print_them(engine: Engine) -> None:
    scores = [Score(discs=2.5), Score(discs=-4, exact=True), Score(points=0), Score(mate=-6)]
    assert [f"{score:>5}" for score in scores] == ["+2.50", "   -4", "   +0", "  -M6"]
    [line] = engine.analyse(Board("renju", "h8a1i8a3j8a5"), nodes=2000)
    assert (line.score.mate, line.score.exact, line.score.discs) == (3, True, None)


def test_every_line_of_a_proof_ends_in_a_win(engine: Engine) -> None:
    answer = engine.solve(Board("renju", "h8a1i8a3j8a5"), proof=True, nodes=5000)
    assert isinstance(answer, Puzzle)
    assert answer.proof is not None
    ends = [node for node in range(len(answer.proof.nodes)) if not answer.proof.children(node)]
    assert {answer.proof.board(node).winner for node in ends} == {"black"}


def test_a_review_turns_into_a_data_frame(engine: Engine) -> None:
    [record] = flipfive.parse("(;GM[4]SZ[3]PB[Ann]PW[Bo];B[bb];W[ba];B[aa])")
    done: list[int] = []
    review = engine.review(record, progress=lambda it: done.append(it.done))
    frame = pandas.DataFrame(review.rows())
    assert frame.groupby("player")["loss"].sum().to_dict() == {"Ann": 0, "Bo": 50}
    assert (done, review.lost_at, review.complete) == ([1, 2, 3], 2, True)
    assert "blunder" in review.record.text()
    # NumPy's integers go back in.
    assert engine.review(record, opening=frame["number"].max()).lost_at is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"nodes": -1}, "nodes"),
        ({"nodes": 2**64}, "nodes"),
        ({"move_time": 0.5}, "move_time"),
        ({"depth": 5000}, "depth"),
        ({"lines": 0}, "lines"),
        ({"among": ["a1"]}, "among"),
        ({"node": 1}, "unknown field"),
    ],
)
def test_bad_input_raises_value_error(engine: Engine, arguments: Any, words: str) -> None:
    with pytest.raises(ValueError, match=words):
        engine.analyse(Board(), **arguments)


def test_a_bad_engine_is_refused(tmp_path: Path) -> None:
    (tmp_path / "weights").write_bytes(b"flip5wts")
    bad: list[dict[str, Any]] = [{"threads": 0}, {"hash": -1}, {"weights": [tmp_path / "weights"]}]
    for arguments in bad:
        with pytest.raises(ValueError, match=r"threads|hash|weights|damaged"):
            Engine(**arguments)


def test_another_thread_runs_during_a_search_and_stops_it(engine: Engine) -> None:
    stop = threading.Event()
    timer = threading.Timer(0.2, stop.set)
    timer.start()
    assert engine.analyse(Board("renju", "h8"), move_time=0, stop=stop)
    assert stop.is_set()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends itself a signal")
def test_ctrl_c_interrupts_a_search_and_the_engine_goes_on(engine: Engine) -> None:
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        engine.analyse(Board("renju", "h8"), move_time=0)
    assert engine.analyse(Board("renju", "h8"), nodes=100)


def test_an_exception_in_progress_ends_the_search(engine: Engine) -> None:
    def fail(report: Report) -> None:
        raise KeyError(report.lines[0].move)

    with pytest.raises(KeyError):
        engine.analyse(Board("renju", "h8"), move_time=0, progress=fail)
    assert engine.analyse(Board("renju", "h8"), nodes=100)


def test_a_small_stack_and_an_exit_amid_a_search_do_no_harm() -> None:
    program = """
import threading, flipfive
threading.stack_size(256 << 10)
searching = threading.Event()
def search():
    report = lambda it: it.lines[0].depth >= 4 and searching.set()
    flipfive.Engine().analyse(flipfive.Board("renju", "h8"), move_time=0, progress=report)
threading.Thread(target=search, daemon=True).start()
searching.wait()
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_an_engine_from_before_a_fork_raises_and_does_not_hang() -> None:
    program = """
import os, flipfive
engine = flipfive.Engine(threads=2)
if os.fork():
    raise SystemExit(os.waitstatus_to_exitcode(os.wait()[1]))
try:
    engine.analyse(flipfive.Board("renju"), nodes=10)
except RuntimeError:
    os._exit(0 if flipfive.Engine().analyse(flipfive.Board("renju"), nodes=10) else 1)
os._exit(1)
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_a_fork_just_after_the_first_engine_is_made_leaves_the_child_able_to_search() -> None:
    # Only a process's first threads take the lock that a fork could copy, so each try has its own.
    program = """
import os, signal, flipfive

def in_child(work):
    if not os.fork():
        signal.alarm(60)
        os._exit(0 if work() else 1)
    return os.wait()[1] == 0

def make_and_fork():
    engine = flipfive.Engine(threads=2)
    return in_child(lambda: flipfive.Engine(threads=2, hash=1).analyse(board, nodes=10))

board = flipfive.Board("tictactoe")
assert all(in_child(make_and_fork) for _ in range(200))
"""
    subprocess.run([sys.executable, "-c", program], check=True)
