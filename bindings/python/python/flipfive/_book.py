"""Opening books."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Optional

from . import _native
from ._board import Board
from ._files import as_records, warn_of_losses
from ._record import Record
from ._wire import Path, decode, encode
from .results import Score

if TYPE_CHECKING:
    from ._engine import Engine


@dataclass
class BookMove:
    """One of a book's moves."""

    move: str
    score: Optional[Score]
    """A move from a record has none until it is searched."""
    depth: int


@dataclass
class BookEntry:
    """What a book knows of one position."""

    moves: list[BookMove]
    """Best first. There are none if the book lacks the position."""
    comment: str


class Book:
    """An opening book: a file as `flipfive book` makes it or, with no path, one in memory.

    With `write`, the file is made if it is missing, and each change is saved at once. One writer
    at a time can have a file open, so `close` it, or use it in a `with` statement.
    """

    def __init__(self, path: Path | None = None, *, write: bool = False) -> None:
        self._book = _native.Book(path, write)

    def look_up(self, board: Board) -> BookEntry:
        """The book's moves in a position, with every mirror image of them."""
        return decode(BookEntry, json.loads(self._book.look_up(board._position)))

    def add(self, games: Record | Board | Iterable[Record | Board]) -> None:
        """Adds every line of some games, with their comments and with no search."""
        warn_of_losses(self._book.add(encode(as_records(games))))

    def grow(self, engine: Engine, root: Board, positions: int, *, nodes: int) -> int:
        """Learns the way to `root`, adds this many positions from there, and says how many."""
        count = _count("positions", positions)
        return self._book.grow(engine._responder, _limits(nodes), root._position, count)

    def learn(
        self, engine: Engine, games: Iterable[Record | Board], *, nodes: int, plies: int = 20
    ) -> int:
        """Searches the first `plies` positions of each game. It returns how many were new."""
        positions = [record.board()._position for record in as_records(games)]
        return self._book.learn(
            engine._responder, _limits(nodes), positions, _count("plies", plies)
        )

    def export(
        self, path: Path, game: str, *, size: int | None = None, format: str = "sgf"
    ) -> None:
        """Writes one game's positions in a record format, or for Reversi as `edax` or `text`."""
        data, losses = self._book.export(Board(game, size=size)._position, format)
        warn_of_losses(losses)
        _native.replace_file(path, data)

    def close(self) -> None:
        """Ends the writing. The book can still be read."""
        self._book.close()

    def __enter__(self) -> Book:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _count(name: str, value: int) -> int:
    if not 1 <= value < 2**63:
        raise ValueError(f"{name} must be a whole number of at least 1")
    return value


def _limits(nodes: int) -> list[tuple[str, str]]:
    """Every limit, since the engine still has those of its last request."""
    return [
        ("nodes", str(_count("nodes", nodes))),
        ("depth", "0"),
        ("move-time", "0"),
        ("seed", "0"),
    ]
