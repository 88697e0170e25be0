import copy
import pickle
from typing import Any
from xml.etree import ElementTree

import pytest

from flipfive import Board

# Black has no move after these.
BEFORE_A_PASS = "d3c3b3b2f5a3a1c1"


def perft(board: Board, depth: int) -> int:
    if depth == 0 or board.result:
        return 1
    leaves = 0
    for move in board.legal_moves():
        board.push(move)
        leaves += perft(board, depth - 1)
        assert board.pop() == move
    return leaves


def test_the_move_tree_has_its_published_size() -> None:
    assert [perft(Board("reversi"), depth) for depth in range(1, 6)] == [4, 12, 56, 244, 1396]


def test_a_forced_pass_may_be_played_or_left_out() -> None:
    board = Board("reversi", BEFORE_A_PASS)
    assert board.legal_moves() == ["pass"]
    with pytest.raises(ValueError, match="move 9, H8"):
        board.push("h8")
    assert board == Board("reversi", BEFORE_A_PASS)
    board.push("e3")
    assert board.moves[-2:] == ["pass", "E3"]
    assert board == Board("reversi", BEFORE_A_PASS + "e3")


def test_a_forbidden_point_is_refused() -> None:
    board = Board("renju", black=["h8", "i8", "j9", "j10"])
    assert board.forbidden() == ["J8"]
    with pytest.raises(ValueError, match="forbidden"):
        board.push("j8")
    with pytest.raises(IndexError):
        board.pop()


def test_a_finished_game_takes_no_move() -> None:
    board = Board("tictactoe", ["a1", "b1", "a2", "b2", "a3"])
    assert (board.result, board.winner, board.legal_moves()) == ("B+", "black", [])
    with pytest.raises(ValueError, match="over"):
        board.push("pass")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "go"}, "unknown game"),
        ({"size": 7}, "size"),
        ({"size": -1}, "size"),
        ({"size": 10**30}, "size"),
        ({"size": float("nan")}, "JSON"),
        ({"moves": "f5f5"}, "move 2, F5"),
        ({"moves": ["\ud800"]}, "moves"),
        ({"black": ["z99"]}, "setup.black"),
        ({"side": "red"}, "setup.side"),
    ],
)
def test_bad_input_raises_value_error(arguments: dict[str, Any], words: str) -> None:
    with pytest.raises(ValueError, match=words):
        Board(**arguments)


def test_a_copy_is_equal_and_goes_its_own_way() -> None:
    board = Board("gomoku", "h8 b:h9", size=19, white=["a1"], side="white")
    for other in [board.copy(), copy.copy(board), pickle.loads(pickle.dumps(board))]:
        assert other == board
        other.pop()
        assert other != board


def test_a_board_draws_itself_with_text_as_text() -> None:
    assert ElementTree.fromstring(Board("renju", "h8")._repr_svg_()).tag.endswith("svg")
    picture = ElementTree.fromstring(Board().svg(caption="<a> & b", labels={"f5": "<"}))
    assert {"<a> & b", "<"} <= set(picture.itertext())
