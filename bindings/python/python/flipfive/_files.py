"""Reading and writing game records."""

from __future__ import annotations

import base64
import pathlib
import warnings
from collections.abc import Iterable
from typing import Any

from . import _native
from ._board import Board
from ._record import Record
from ._wire import Path, ask, decode

# More games than any file has.
_ALL = 2**31


def read(
    path: Path,
    *,
    game: str | None = None,
    size: int | None = None,
    encoding: str | None = None,
    format: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """Every game of a file, in any format that flipfive reads.

    `game`, `size` and `encoding` are assumed where the file does not say. A game that cannot be
    read raises `ValueError`, or with `skip_bad` gives a warning.
    """
    path = pathlib.Path(path)
    file: dict[str, Any] = {"data": path.read_bytes(), "name": path.name}
    for field, beside in zip(["wthor_players", "wthor_tournaments"], name_files(path)):
        file[field] = beside and beside.read_bytes()
    hints = {"game": game, "size": size, "encoding": encoding, "format": format}
    return _games({**file, **hints}, skip_bad)


def parse(
    content: str | bytes,
    *,
    game: str | None = None,
    size: int | None = None,
    encoding: str | None = None,
    format: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """As `read`, for a file's text or bytes, or for moves as people paste them."""
    hints = {"game": game, "size": size, "encoding": encoding, "format": format}
    return _games({"text" if isinstance(content, str) else "data": content, **hints}, skip_bad)


def name_files(games: pathlib.Path) -> list[pathlib.Path | None]:
    """WTHOR's files of players and of tournaments, where they lie beside one of its databases."""
    if games.suffix.lower() != ".wtb":
        return []
    beside = sorted(games.parent.iterdir(), key=lambda path: (path.stem.lower() != "wthor", path))
    kinds = [".jou", ".trn"]
    return [next((it for it in beside if it.suffix.lower() == kind), None) for kind in kinds]


def _games(params: dict[str, Any], skip_bad: bool) -> list[Record]:
    answer = ask("read", {**params, "count": _ALL})
    remarks = answer["warnings"]
    records = []
    for game in answer["games"]:
        if "record" in game:
            records.append(decode(Record, game["record"]))
        elif not skip_bad:
            raise ValueError(
                f"game {game['number']}: {game['error']}; skip_bad=True reads the rest"
            )
        faults = records[-1].warnings if "record" in game else [game["error"]]
        remarks += [f"game {game['number']}: {fault}" for fault in faults]
    for remark in remarks:
        warnings.warn(remark, stacklevel=3)
    return records


def as_records(games: Record | Board | Iterable[Record | Board]) -> list[Record]:
    listed = [games] if isinstance(games, (Record, Board)) else games
    return [Record.from_board(game) if isinstance(game, Board) else game for game in listed]


def warn_of_losses(losses: list[str]) -> None:
    if losses:
        warnings.warn(f"left out: {', '.join(losses)}", stacklevel=3)


def write(
    path: Path,
    games: Record | Board | Iterable[Record | Board],
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> None:
    """Replaces a file, in one step, with these games in the format of its extension.

    A warning lists whatever the format cannot hold. `encoding` is the code page of a RenLib file.
    """
    file = {"name": pathlib.Path(path).name, "format": format, "encoding": encoding}
    answer = ask("write", {"records": as_records(games), **file})
    warn_of_losses(answer["losses"])
    _native.replace_file(path, base64.b64decode(answer["data"]))
