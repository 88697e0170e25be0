"""Searching."""

from __future__ import annotations

import json
import pathlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from threading import Event
from typing import TYPE_CHECKING, Any, Callable, Literal, Optional, TypedDict, TypeVar

from . import _native
from ._board import Board, Colour
from ._files import as_records
from ._record import Record
from ._wire import Path, decode, encode
from .results import (
    Attempt,
    CoachAnswer,
    CoachExercise,
    CoachProgress,
    EndgameSolution,
    FourthMovesAnswer,
    FourthMovesProgress,
    Line,
    PlayAnswer,
    PuzzleSolution,
    Report,
    ReviewAnswer,
    ReviewProgress,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._book import Book

T = TypeVar("T")
Attack = Literal["vcf", "vct", "any"]


class Limits(TypedDict, total=False):
    """What ends a search. With no `nodes`, `depth` or `move_time`, it takes a second."""

    nodes: Optional[int]
    depth: Optional[int]
    move_time: Optional[int]
    """In milliseconds. 0 is no limit."""
    seed: Optional[int]
    stop: Optional[Event]
    """Setting it, from any thread, makes the search answer with what it has."""


@dataclass
class Play(PlayAnswer):
    """The engine's move."""

    move: str


@dataclass
class Puzzle(PuzzleSolution):
    """The answer to a puzzle in five in a row."""

    proof: Optional[Record] = None


@dataclass
class Review(ReviewAnswer):
    """A game with its `moves` judged."""

    record: Record = None  # type: ignore[assignment]
    """The game with comments, marks and better lines."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for each move, as `pandas.DataFrame` and `csv.DictWriter` take them."""
        players = {"black": self.black, "white": self.white}
        return [
            {
                "player": players[step.colour],
                **asdict(step),
                "pv": " ".join(step.pv),
                "played_pv": " ".join(step.played_pv),
            }
            for step in self.moves
        ]


@dataclass
class Exercise(CoachExercise):
    """A problem that was made of a mistake."""

    record: Record

    def _repr_svg_(self) -> str:
        return self.record.board(0).svg(caption=self.task)


@dataclass
class Coaching(CoachAnswer):
    """The `reports` on a player, and the `exercises` with their `worksheet`."""

    exercises: list[Exercise]  # type: ignore[assignment]


class Engine:
    """Searches positions of every game, one at a time.

    A search releases the GIL, and Ctrl-C interrupts it. `threads` is all the cores by default, and
    `hash` is the table's size in MiB. `weights` are files from `flipfive train`.
    """

    def __init__(
        self,
        *,
        threads: int | None = None,
        hash: int | None = None,
        book: Book | None = None,
        weights: Iterable[Path] = (),
    ) -> None:
        given = {"threads": threads, "hash": hash}
        options = [(name, str(value)) for name, value in given.items() if value is not None]
        paths = [weights] if isinstance(weights, (str, pathlib.PurePath)) else weights
        files = [pathlib.Path(path).read_bytes() for path in paths]
        self._responder = _native.Responder(options, files, book._book if book else None)

    def analyse(
        self,
        board: Board,
        *,
        lines: int = 1,
        among: Iterable[str] | None = None,
        distinct: bool = False,
        progress: Callable[[Report], object] | None = None,
        **limits: Unpack[Limits],
    ) -> list[Line]:
        """The best `lines` moves, best first, with their scores for the side to move.

        `among` has the only moves to consider, and `distinct` leaves out mirror images.
        `progress` is called after each iteration.
        """
        params = {**board.fields(), "lines": lines, "among": among, "distinct": distinct}
        answer = self.request("analyse", {**params, **limits}, _decoding(Report, progress))
        return decode(Report, answer).lines

    def play(
        self, board: Board, *, level: int = 10, book: bool = True, **limits: Unpack[Limits]
    ) -> Play:
        """The engine's move at a `level` from 1 to 10. It does not change the board."""
        params = {**board.fields(), "level": level, "book": book}
        return decode(Play, self.request("play", {**params, **limits}))

    def solve(
        self,
        board: Board,
        *,
        all: bool = False,
        wld: bool = False,
        selectivity: int | None = None,
        by: Attack | None = None,
        shortest: bool = False,
        unique: bool = False,
        defences: bool = False,
        proof: bool = False,
        progress: Callable[[Report], object] | None = None,
        **limits: Unpack[Limits],
    ) -> EndgameSolution | Puzzle:
        """The exact score of an endgame, or in five in a row a forced win.

        The options are the flags of `flipfive solve`, and `proof` adds the whole proof of a win.
        With no limit an endgame takes as long as it needs, and a puzzle at most ten seconds.
        """
        endgame = {"all": all, "wld": wld, "selectivity": selectivity}
        puzzle = {"by": by, "shortest": shortest, "unique": unique, "defences": defences}
        params = {**board.fields(), **endgame, **puzzle, "proof": proof, **limits}
        answer = self.request("solve", params, _decoding(Report, progress))
        is_puzzle = answer["type"] == "puzzle"
        return decode(Puzzle, answer) if is_puzzle else decode(EndgameSolution, answer)

    def attempt(
        self, board: Board, move: str, *, by: Attack | None = None, **limits: Unpack[Limits]
    ) -> Attempt:
        """Whether `move` solves the problem on the board, and the engine's reply to it."""
        params = {**board.fields(), "move": move, "by": by}
        return decode(Attempt, self.request("attempt", {**params, **limits}))

    def review(
        self,
        game: Record | Board,
        *,
        opening: int | None = None,
        progress: Callable[[ReviewProgress], object] | None = None,
        **limits: Unpack[Limits],
    ) -> Review:
        """Judges each move of a game. The limits are for each search, and a move takes a few.

        The first `opening` stones are never marked. `progress` gets each move, from the last back.
        """
        source = game.fields() if isinstance(game, Board) else {"record": game}
        params = {**source, "opening": opening, "annotate": True, **limits}
        return decode(Review, self.request("review", params, _decoding(ReviewProgress, progress)))

    def coach(
        self,
        games: Record | Board | Iterable[Record | Board],
        *,
        player: str | None = None,
        colour: Colour | None = None,
        exercises: bool = False,
        opening: int | None = None,
        progress: Callable[[CoachProgress], object] | None = None,
        **limits: Unpack[Limits],
    ) -> Coaching:
        """Reviews the games of a `player`, or one `colour` of each game, and reports on them.

        `exercises` also makes a problem of each mistake that has one clear answer. The engine's
        threads take a game each.
        """
        who = {"player": player, "colour": colour}
        params = {"records": as_records(games), **who, "exercises": exercises, "opening": opening}
        answer = self.request("coach", {**params, **limits}, _decoding(CoachProgress, progress))
        return decode(Coaching, answer)

    def fourth_moves(
        self,
        opening: Board | str,
        *,
        lines: int = 10,
        within: int = 7,
        progress: Callable[[FourthMovesProgress], object] | None = None,
        **limits: Unpack[Limits],
    ) -> FourthMovesAnswer:
        """Black's best `lines` fifth moves after each fourth move in the central square `within`.

        `opening` is a board with three stones, or the name of a renju opening such as `Sosei`.
        """
        named = {"game": "renju", "opening": opening}
        start = opening.fields() if isinstance(opening, Board) else named
        params = {**start, "lines": lines, "within": within, **limits}
        answer = self.request("fourth_moves", params, _decoding(FourthMovesProgress, progress))
        return decode(FourthMovesAnswer, answer)

    def request(
        self,
        method: str,
        params: dict[str, Any],
        progress: Callable[[Any], object] | None = None,
    ) -> Any:
        """The result of any request of `flipfive json`, as plain dicts and lists.

        The params may also have a `stop`, as the other methods take it.
        """
        sent = {**params, "progress": True} if progress else dict(params)
        stop = sent.pop("stop", None)
        report = (lambda text: progress(json.loads(text))) if progress else None
        should_stop = stop.is_set if stop else None
        return json.loads(self._responder.answer(method, encode(sent), report, should_stop))


def _decoding(kind: type[T], call: Callable[[T], object] | None) -> Callable[[Any], object] | None:
    return (lambda data: call(decode(kind, data))) if call else None
