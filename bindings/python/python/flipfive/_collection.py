"""Searching many games."""

from __future__ import annotations

import json
import pathlib
import warnings
from typing import Any

from . import _native
from ._board import Board, Colour
from ._files import name_files
from ._record import Record
from ._wire import Path, decode, encode
from .results import CollectAnswer, ExploreAnswer


class Collection:
    """The games of some files, read once so that they can be searched again and again.

    `game`, `size` and `encoding` are assumed where a file does not say.
    """

    def __init__(
        self,
        *paths: Path,
        game: str | None = None,
        size: int | None = None,
        encoding: str | None = None,
    ) -> None:
        named = [pathlib.Path(path) for path in paths]
        named += [beside for path in named for beside in name_files(path) if beside]
        files = [{"name": path.name, "data": path.read_bytes()} for path in dict.fromkeys(named)]
        self._responder = _native.Responder([], [], None)
        params = {"files": files, "game": game, "size": size, "encoding": encoding}
        self._contents = decode(CollectAnswer, self._ask("collect", params))
        for remark in self._contents.warnings:
            warnings.warn(remark, stacklevel=2)

    def explore(
        self,
        board: Board | None = None,
        *,
        player: str | None = None,
        colour: Colour | None = None,
        event: str | None = None,
        from_year: int | None = None,
        to_year: int | None = None,
    ) -> ExploreAnswer:
        """The moves that were played in a position, most often first, and how each scored.

        Transpositions and mirror images match. `player` and `event` are parts of names.
        """
        years = {"from_year": from_year, "to_year": to_year}
        query = {"player": player, "colour": colour, "event": event, **years}
        return decode(ExploreAnswer, self._explore(board, query))

    def games(
        self,
        board: Board | None = None,
        *,
        player: str | None = None,
        colour: Colour | None = None,
        event: str | None = None,
        from_year: int | None = None,
        to_year: int | None = None,
        last: int | None = None,
    ) -> list[Record]:
        """The main lines of the games that `explore` counts, or of the `last` so many of them."""
        years = {"from_year": from_year, "to_year": to_year}
        query = {"player": player, "colour": colour, "event": event, **years}
        listing = {"list": len(self) if last is None else last, "records": True}
        found = self._explore(board, {**query, **listing})["games"]
        return [decode(Record, game["record"]) for game in reversed(found) if "record" in game]

    def __len__(self) -> int:
        return self._contents.games

    def _explore(self, board: Board | None, query: dict[str, Any]) -> Any:
        position = board.fields() if board else {}
        return self._ask("explore", {"collection": self._contents.collection, **position, **query})

    def _ask(self, method: str, params: dict[str, Any]) -> Any:
        return json.loads(self._responder.answer(method, encode(params), None, None))
