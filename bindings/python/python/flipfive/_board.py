"""A game in progress."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, cast

from . import _native
from ._wire import ask, encode

Colour = Literal["black", "white"]


class Board:
    """A position, and the moves that led there. Points and moves are text, such as `H8` or `pass`.

    `moves` is a list, or one text such as `f5d6c3`. With `black`, `white` or `side`, the game
    starts from those stones on an empty board.
    """

    def __init__(
        self,
        game: str = "reversi",
        moves: str | Iterable[str] = (),
        *,
        size: int | None = None,
        black: Iterable[str] | None = None,
        white: Iterable[str] | None = None,
        side: Colour | None = None,
    ) -> None:
        given = {"black": black, "white": white, "side": side}
        setup = {name: value for name, value in given.items() if value is not None}
        self.__setstate__({"game": game, "size": size, "setup": setup or None, "moves": moves})

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._position.game()

    @property
    def size(self) -> int:
        """The side of the board."""
        return self._position.size()

    @property
    def side(self) -> Colour:
        """The side to move."""
        return cast(Colour, self._position.side())

    @property
    def moves(self) -> list[str]:
        """The moves so far, with passes. One that was out of turn names its side, as in `W:H8`."""
        return self._position.moves()

    @property
    def result(self) -> str | None:
        """`B+12`, `W+` or `0` once the game is over, and until then `None`."""
        return self._position.result()

    @property
    def winner(self) -> Colour | None:
        """The side that has won, if one has."""
        return cast("Colour | None", self._position.winner())

    @property
    def opening(self) -> str | None:
        """The name of the opening, if it has one."""
        return self._position.opening()

    def stones(self, colour: Colour) -> list[str]:
        """The points of a side's stones or discs."""
        return self._position.stones(colour)

    def legal_moves(self) -> list[str]:
        """What the side to move can play: only `pass` if it must, and nothing after the end."""
        return self._position.legal_moves()

    def forbidden(self) -> list[str]:
        """The points that renju forbids to Black."""
        return self._position.forbidden()

    def push(self, move: str) -> None:
        """Plays a move. An illegal or forbidden one raises `ValueError` and changes nothing.

        A forced pass may be left out, and is then played first.
        """
        self._position.push(move)

    def pop(self) -> str:
        """Takes back the last move and returns it. With none, it raises `IndexError`."""
        move = self._position.pop()
        if move is None:
            raise IndexError("there is no move to take back")
        return move

    def copy(self) -> Board:
        """Another board with the same game."""
        board = object.__new__(type(self))
        board._position = self._position.copy()
        return board

    def svg(
        self,
        *,
        numbers: bool = False,
        coloured: bool = True,
        caption: str | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> str:
        """A picture of the board. `labels` puts text on points."""
        texts = [{"point": point, "text": text} for point, text in (labels or {}).items()]
        style = {"numbers": numbers, "coloured": coloured, "caption": caption, "labels": texts}
        return str(ask("diagram", {**self.fields(), **style})["svg"])

    def fields(self) -> dict[str, Any]:
        """The position as the fields of a request."""
        fields = {"game": self.game, "size": self.size, "moves": self.moves}
        setup = json.loads(self._position.setup())
        return fields if setup is None else {**fields, "setup": setup}

    def _repr_svg_(self) -> str:
        return self.svg()

    def __getstate__(self) -> dict[str, Any]:
        return self.fields()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self._position = _native.Position(encode(fields))

    def __eq__(self, other: object) -> bool:
        return self._position == other._position if isinstance(other, Board) else NotImplemented

    def __str__(self) -> str:
        return str(self._position)

    def __repr__(self) -> str:
        return f"<Board {self}>"
