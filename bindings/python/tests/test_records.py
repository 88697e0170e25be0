from pathlib import Path

import pytest

import flipfive
from flipfive import Board, Book, Collection, Engine, Record, TreeNode

CASES = Path(__file__).parents[3] / "tests/records/cases"


def test_a_file_comes_back_whole_with_its_edits(tmp_path: Path) -> None:
    [record] = flipfive.parse("(;GM[2]PB[Åsa]XY[kept];B[fe]LB[aa:x](;W[df])(;W[ff]C[a \\] b]))")
    record.nodes.append(TreeNode(parent=3, move="E6", colour="black"))
    flipfive.write(tmp_path / "game.sgf", record)
    assert flipfive.read(tmp_path / "game.sgf") == [record]
    assert record.board().moves == ["F5", "D6"]
    assert record.board(-1).moves == ["F5", "F6", "E6"]


def test_a_board_becomes_a_record_and_back() -> None:
    board = Board("gomoku", "h8 w:h9 w:pass", size=19, white=["a1"], side="white")
    with pytest.warns(UserWarning, match="twice in a row"):
        [record] = flipfive.parse(Record.from_board(board, black="Ann").text())
    assert (record.board(), record.header.black) == (board, "Ann")


def test_what_a_format_cannot_hold_is_a_warning(tmp_path: Path) -> None:
    with pytest.warns(UserWarning, match="names"):
        flipfive.write(tmp_path / "game.lib", Record.from_board(Board("renju", "h8"), black="Ann"))


def test_a_bad_record_leaves_the_file_as_it_was(tmp_path: Path) -> None:
    path = tmp_path / "game.sgf"
    flipfive.write(path, Board("reversi", "f5"))
    [record] = flipfive.read(path)
    record.nodes.append(TreeNode(parent=1, move="a1"))
    with pytest.raises(ValueError, match=r"nodes\[2\].move"):
        flipfive.write(path, record)
    assert flipfive.read(path)[0].board() == Board("reversi", "f5")


def test_a_bad_game_raises_unless_it_may_be_skipped() -> None:
    games = "(;GM[2];B[fe])(;GM[2];B[aa])"
    with pytest.raises(ValueError, match="game 2: move 1"):
        flipfive.parse(games)
    with pytest.warns(UserWarning, match="game 2"):
        assert len(flipfive.parse(games, skip_bad=True)) == 1
    with pytest.raises(ValueError, match="format"):
        flipfive.parse(bytes(range(256)))


def test_wthor_gets_its_names_from_the_files_beside_it() -> None:
    path = CASES / "short-name-files/WTH_2024.wtb"
    records = flipfive.read(path)
    player = records[0].header.black
    assert player
    assert not player[-1].isdigit()
    assert Collection(path).games(player=player)[0].board() == records[0].board()


def test_a_collection_counts_mirror_images(tmp_path: Path) -> None:
    games = [Board("reversi", moves) for moves in ["f5d6", "c4e3", "f5f6"]]
    flipfive.write(tmp_path / "games.sgf", games)
    collection = Collection(tmp_path / "games.sgf")
    found = collection.explore(Board("reversi", "f5"))
    assert [(it.move, it.games) for it in found.moves] == [("D6", 2), ("F6", 1)]
    assert [game.board() for game in collection.games()] == games


def test_a_book_is_saved_and_played_from(tmp_path: Path, engine: Engine) -> None:
    path = tmp_path / "renju.book"
    start = Board("renju", "h8h9")
    with Book(path, write=True) as book:
        book.add(flipfive.parse("(;GM[4]RU[renju];B[hh];W[hg]C[Direct])"))
        assert book.grow(engine, start, 3, nodes=200) == 3
        assert book.learn(engine, [Board("renju", "h8i9a1")], nodes=200) > 0
    book = Book(path)
    entry = book.look_up(start)
    assert (entry.comment, entry.moves[0].score is None) == ("Direct", False)
    played = Engine(threads=1, book=book).play(start)
    assert (played.nodes, played.move in [it.move for it in entry.moves]) == (0, True)
    book.export(tmp_path / "book.sgf", "renju")
    assert len(flipfive.read(tmp_path / "book.sgf")[0].nodes) > 5

    with pytest.raises(ValueError, match="not open for writing"):
        book.add(start)
    with pytest.raises(OSError, match="book"):
        flipfive.write(path, start, format="sgf")
    with pytest.raises(OSError, match=r"missing\.book"):
        Book(tmp_path / "missing.book")
