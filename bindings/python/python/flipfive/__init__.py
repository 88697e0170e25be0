"""An engine for Reversi, gomoku, renju and tic-tac-toe.

A `Board` holds a game, an `Engine` searches it, and `read` and `write` handle game records.
The classes of what the engine answers are in `flipfive.results`.
"""

from importlib.metadata import version

from . import results
from ._board import Board
from ._book import Book, BookEntry, BookMove
from ._collection import Collection
from ._engine import Coaching, Engine, Exercise, Play, Puzzle, Review
from ._files import parse, read, write
from ._record import Record
from ._wire import info
from .results import Line, Score, TreeNode

__version__ = version("flipfive")

__all__ = [
    "Board",
    "Book",
    "BookEntry",
    "BookMove",
    "Coaching",
    "Collection",
    "Engine",
    "Exercise",
    "Line",
    "Play",
    "Puzzle",
    "Record",
    "Review",
    "Score",
    "TreeNode",
    "info",
    "parse",
    "read",
    "results",
    "write",
]
