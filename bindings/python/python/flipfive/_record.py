"""A game with its variations and comments."""

from __future__ import annotations

from dataclasses import dataclass

from ._board import Board
from ._wire import ask, decode
from .results import Header, Tree, TreeNode


@dataclass(repr=False)
class Record(Tree):
    """A game as a tree. `nodes` is a flat list, in which each node has the index of its `parent`.

    Its fields can be changed. The moves are checked again when it is written or reviewed.
    """

    @staticmethod
    def from_board(board: Board, **header: str) -> Record:
        """The game on a board, with a header such as `black="Ann"` or `event="Club night"`."""
        fields = board.fields()
        root = decode(TreeNode, {"setup": fields.get("setup")})
        nodes = [root]
        for parent, name in enumerate(board.moves):
            side, _, move = name.rpartition(":")
            colour = {"B": "black", "W": "white"}.get(side)
            nodes.append(decode(TreeNode, {"parent": parent, "move": move, "colour": colour}))
        details = Header(**{"result": board.result, **header})  # type: ignore[arg-type]
        return Record(game=board.game, size=board.size, nodes=nodes, header=details)

    def children(self, node: int = 0) -> list[int]:
        """The indices of the nodes that follow one. The first continues the line."""
        return [index for index, child in enumerate(self.nodes) if child.parent == node]

    def main_line(self) -> list[int]:
        """The indices of the nodes along the game as it was played, from the root."""
        line = [0]
        for index, node in enumerate(self.nodes):
            if node.parent == line[-1]:
                line.append(index)
        return line

    def board(self, node: int | None = None) -> Board:
        """The position at a node, or else at the end of the main line."""
        index = self.main_line()[-1] if node is None else range(len(self.nodes))[node]
        moves = []
        while (here := self.nodes[index]).setup is None and here.parent is not None:
            if not 0 <= here.parent < index:
                raise ValueError(f"nodes[{index}].parent: it must be the index of an earlier node")
            if here.move is not None:
                moves.append(f"{here.colour}:{here.move}" if here.colour else here.move)
            index = here.parent
        setup = vars(here.setup) if here.setup else {}
        return Board(self.game, reversed(moves), size=self.size, **setup)

    def text(self, format: str = "sgf") -> str:
        """The game in a format that is text, with as much of it as the format holds."""
        text = ask("write", {"records": [self], "format": format})["text"]
        if text is None:
            raise ValueError(f"the {format} format is not text")
        return str(text)

    def _repr_svg_(self) -> str:
        return self.board().svg(numbers=True)

    def __repr__(self) -> str:
        players = f"{self.header.black or '?'} - {self.header.white or '?'}"
        return f"<Record {self.game}, {players}, {len(self.nodes)} nodes>"
