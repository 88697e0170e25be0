"""What the engine answers. `generate_results.py` makes this file from the Rust types."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, Optional, Union

from ._score import ScoreText


@dataclass
class Score(ScoreText):
    """A value for the side to move. It has one of `discs`, `points` and `mate`."""

    discs: Optional[float] = None
    """The final lead in Reversi. An exact score elsewhere is 1, 0 or -1."""
    exact: bool = False
    """The score is proven."""
    mate: Optional[int] = None
    """The plies to a forced win, or if negative to a forced loss."""
    points: Optional[int] = None
    """An estimate in the other games."""


@dataclass
class Line:
    """A move, what should follow it, and its score."""

    move: str
    pv: list[str]
    """The move, and the best play after it."""
    score: Score
    win_rate: float
    """The share of the game's point that the mover can expect, from 0 to 1."""
    depth: int
    """The plies that were searched."""
    certainty: Optional[int] = None
    """How sure each cut was, in percent, if a Reversi search reached the end of the game."""
    draw_rate: Optional[float] = None
    """The chance of a draw, in five in a row. Half of it is in `win_rate`."""


@dataclass
class Report:
    """What a search found, at its end or on the way."""

    lines: list[Line]
    """Best first. A finished game has none."""
    nodes: int
    seconds: float


@dataclass
class Attempt:
    """The verdict on one move in a problem, and the engine's reply to it."""

    correct: Optional[bool]
    """The move keeps the win, or is as good as the best. It is unknown if the limit came first."""
    forced: bool
    """The position's result is proved, so the problem can be played on to its end."""
    over: bool
    """The move ended the game."""
    reply: Optional[str]
    """The longest defence that was found, or the refutation of a wrong move."""
    best: Optional[str]
    """A right move."""
    loss: Optional[float]
    """What the move lost, if it was measured: discs, or percentage points of winning."""


@dataclass
class CoachProgress:
    """How many of the player's games have been judged."""

    done: int
    total: int


@dataclass
class Results:
    """How some games ended for one side."""

    games: int
    """How many games there are."""
    wins: int
    """The games that it won."""
    draws: int
    """The games that were drawn."""
    losses: int
    """The games that it lost."""
    unknown: int
    """The games that are unfinished, and have no stated result."""
    score: Optional[float]
    """Its share of the points, from 0 to 1, in the games whose results are known."""


@dataclass
class LossGroup:
    """A player's moves in one phase, colour or opening."""

    name: str
    """What the moves have in common."""
    games: int
    """How many games there are."""
    wins: int
    """The games that it won."""
    draws: int
    """The games that were drawn."""
    losses: int
    """The games that it lost."""
    unknown: int
    """The games that are unfinished, and have no stated result."""
    score: Optional[float]
    """Its share of the points, from 0 to 1, in the games whose results are known."""
    moves: int
    """How many they are."""
    mean_loss: float
    """What one lost on average, in the unit of [`Step::loss`]."""
    marked: int
    """How many are marked."""


@dataclass
class Step:
    """One stone, judged. Scores are the mover's."""

    number: int
    """Its number among the stones, from 1."""
    colour: Literal["black", "white"]
    move: str
    score: str
    win_rate: float
    best: str
    best_score: str
    loss: float
    """Discs in Reversi, and percentage points of winning elsewhere."""
    mark: Optional[Literal["blunder", "missed-win", "mistake"]]
    opening: bool
    """It was prescribed, or was a step of an opening rule, so it is never marked."""
    depth: int
    certainty: Optional[int]
    pv: list[str]
    """The best move, and what should follow it."""
    played_pv: list[str]
    """The move played, and the best play after it."""
    draw_rate: Optional[float] = None
    """The chance of a draw, in five in a row."""


@dataclass
class WrongMove:
    """A move that lost something."""

    game: str
    """Its game, as that was named to [`PlayerReport::add`]."""
    opponent: str
    """Who it was played against. It is empty if the record does not say."""
    position: str
    """The position before it."""
    step: Step
    """The move, as the review judged it."""


@dataclass
class RepeatedMistake:
    """A position that went wrong more than once, however it was reached or turned."""

    position: str
    """The position, as the first of its games had it."""
    opening: Optional[str]
    """The name of its opening."""
    games: list[str]
    """The games, as they were named to [`PlayerReport::add`]."""
    played: list[str]
    """The move of each game, turned to fit the position."""
    best: str
    """The best move."""
    mean_loss: float
    """What those moves lost on average."""


@dataclass
class CoachReport:
    """One player's games of one kind: what they lose, where, and what goes wrong again and again."""

    name: str
    """The name in the records, or else `Black` or `White`."""
    game: str
    """The kind of game."""
    games: int
    """How many games they played."""
    moves: int
    """How many moves they chose."""
    best_moves: int
    """The moves that lost nothing."""
    mean_loss: float
    """What a move lost on average, in the unit of [`Step::loss`](super::Step::loss)."""
    blunders: int
    """The moves marked as blunders."""
    missed_wins: int
    """The moves marked as missed wins."""
    decisions: int
    """How many of their decisions in opening rules were judged."""
    decision_loss: float
    """What those lost in all, in percentage points of winning."""
    results: Results
    by_phase: list[LossGroup]
    by_colour: list[LossGroup]
    by_opening: list[LossGroup]
    worst: list[WrongMove]
    """The five moves that lost most."""
    repeated: list[RepeatedMistake]
    """The positions that went wrong more than once, from the most costly."""
    text: str
    """The report as `flipfive analyze --player` prints it."""


@dataclass
class Label:
    """Text on a point."""

    point: str
    """Where it is."""
    text: str
    """What it says."""


@dataclass
class Marker:
    """A shape on a point."""

    point: str
    """Where it is."""
    shape: Literal["circle", "cross", "square", "triangle"]
    """What is drawn."""


@dataclass
class Property:
    """An SGF property that we do not know."""

    name: str
    """Capital letters and digits."""
    values: list[str]
    """Plain text, without SGF's escapes."""


@dataclass
class Setup:
    """A whole board, and the side to move."""

    black: list[str] = field(default_factory=list)
    """Black's stones."""
    side: Optional[Literal["black", "white"]] = None
    """The side to move, which is Black unless it is given."""
    white: list[str] = field(default_factory=list)
    """White's stones."""


@dataclass
class TreeNode:
    """A place in a tree. It has a move, or a set-up, or neither."""

    colour: Optional[Literal["black", "white"]] = None
    """Who played it, which is the side to move unless it is given."""
    comment: Optional[str] = None
    """The comment."""
    hotspot: bool = False
    """The node is one to jump to."""
    labels: list[Label] = field(default_factory=list)
    """Text on the board."""
    marks: list[Marker] = field(default_factory=list)
    """Shapes on the board."""
    move: Optional[str] = None
    """The move that leads here. A forced pass before it may be left out."""
    offers: list[str] = field(default_factory=list)
    """The moves that an opening rule had a player offer."""
    parent: Optional[int] = None
    """The index of the node before it. Only the root has none."""
    properties: list[Property] = field(default_factory=list)
    """The SGF properties that we do not know."""
    quality: Optional[
        Literal["very-bad", "bad", "doubtful", "interesting", "good", "very-good"]
    ] = None
    """How good the move is."""
    score: Optional[float] = None
    """Black's lead after the move, as its player or an analyst judged it."""
    setup: Optional[Setup] = None
    """The whole board from here on."""
    start: bool = False
    """RenLib opens the tree here."""
    time: Optional[float] = None
    """The seconds that the move took."""


@dataclass
class Claim:
    """A move, and the score that a problem's file gives it."""

    move: str
    """The move."""
    score: int
    """The mover's final lead in discs."""


@dataclass
class Clock:
    """A side's time for the game, in seconds."""

    time: float
    """What it starts with."""
    grace: Optional[float] = None
    """What is added once, when the time has run out."""
    increment: Optional[float] = None
    """What each move adds."""


@dataclass
class Header:
    """What a file says of a game as a whole."""

    black: Optional[str] = None
    """Black's name."""
    black_clock: Optional[Clock] = None
    """Black's time."""
    black_rating: Optional[str] = None
    """Black's rating or rank."""
    date: Optional[str] = None
    """An ISO date, or else the file's own words."""
    event: Optional[str] = None
    """The tournament."""
    opening_rule: Optional[str] = None
    """The rule that the game started by."""
    place: Optional[str] = None
    """Where it was played."""
    remarks: Optional[str] = None
    """Anything else, a fact a line."""
    result: Optional[str] = None
    """As SGF writes it: `B+12`, `W+R` or `0`."""
    round: Optional[str] = None
    """Its round."""
    steps: list[Union[str, dict[str, Any]]] = field(default_factory=list)
    """What the players did under the opening rule, if that is known."""
    swaps: Optional[str] = None
    """Whether and when the players swapped colours, in the file's words."""
    white: Optional[str] = None
    """White's name."""
    white_clock: Optional[Clock] = None
    """White's time."""
    white_rating: Optional[str] = None
    """White's rating or rank."""


@dataclass
class Tree:
    """A game with its variations and comments, as plain data."""

    game: str
    """The game, with its rule."""
    nodes: list[TreeNode]
    """The root is first, and a parent is before its children. The first of these continues the line."""
    assumes_game: bool = False
    """The file left the game or its rule open."""
    assumes_size: bool = False
    """The file left the size open."""
    claim_without_empties: Optional[Claim] = None
    """The same of the best move, in a file that gives the empty squares to nobody."""
    claims: list[Claim] = field(default_factory=list)
    """What a problem's file says that moves score, for the side to move at the end."""
    cut: bool = False
    """Some lines of the file were illegal, and are not among the nodes."""
    garbled: Optional[str] = None
    """The encoding as which the text did not decode. Such text is never written."""
    header: Header = field(default_factory=Header)
    """What is known of the game as a whole."""
    size: Optional[int] = None
    """The side of the board, which is the usual one unless it is given."""
    warnings: list[str] = field(default_factory=list)
    """What was wrong with the file, short of keeping the game from being read."""


@dataclass
class CoachExercise:
    """A position in which a player went wrong, and in which one move is clearly the best."""

    position: str
    """The problem, with the game's moves up to it. The side to solve it is to move."""
    source: str
    """The game that it is from, such as `Ann against Bo, Club night, 2025`. It may be empty."""
    number: int
    """The number of the move in that game."""
    answer: Line
    """The right move, and the best play after it."""
    next_best: Line
    """The best of the other moves."""
    played: str
    """The move of the game."""
    played_score: Score
    """Its score."""
    task: str
    """Such as `Black to move and win`."""
    record: Tree
    """The problem as a tree, whose main line is the answer."""


@dataclass
class CoachAnswer:
    """What some games teach."""

    complete: bool
    """It is false after a stop, which leaves out the games that were not finished."""
    reports: list[CoachReport]
    """One for each person that the name fits, and each kind of game that they played."""
    exercises: list[CoachExercise]
    worksheet: Optional[str]
    """The exercises as a whole HTML file to print, if there are any."""


@dataclass
class VariantCount:
    """How many games of one kind a [`Collection`] has."""

    game: str
    """The game, with its rule."""
    size: int
    """The side of the board."""
    games: int
    """How many there are."""


@dataclass
class CollectAnswer:
    """A collection that has been read."""

    collection: str
    """The name that `explore` and `forget` take."""
    games: int
    """How many games were read."""
    variants: list[VariantCount]
    """Their games and sizes, from the one with most."""
    left_out: int
    """How many games, or whole files, could not be read."""
    warnings: list[str]
    """What was wrong with the files, in sentences for the user."""


@dataclass
class DiagramAnswer:
    """A picture of a position."""

    svg: str
    """A whole SVG file."""


@dataclass
class NextMove:
    """A move that was played in a position. It serialises as a line of `flipfive explore --json`."""

    move: str
    """The move, on the board as it was asked."""
    games: int
    """How many games there are."""
    wins: int
    """The games that it won."""
    draws: int
    """The games that were drawn."""
    losses: int
    """The games that it lost."""
    unknown: int
    """The games that are unfinished, and have no stated result."""
    score: Optional[float]
    """Its share of the points, from 0 to 1, in the games whose results are known."""
    opening: Optional[str]
    """The name of the opening after it."""
    mirror_images: list[str]
    """The other moves that come to the same in a symmetric position, and are counted with it."""
    last_year: Optional[int]
    """The latest year in which it was played, if its games have dates."""
    game: str
    """The game, with its rule."""
    size: int
    """The side of the board."""


@dataclass
class FoundPlayer:
    """A player whose name matched, and how many of the games that were found are theirs."""

    name: str
    """The name as the records have it."""
    as_black: int
    """Their games as Black."""
    as_white: int
    """Their games as White."""


@dataclass
class ListedGame:
    """A game that matches."""

    id: int
    """Its index among all the games that were searched."""
    file: str
    """The name of its file."""
    number: int
    """Its number in that file, from 1."""
    game: str
    """The game, with its rule."""
    size: int
    """The side of the board."""
    black: str
    """Black's name."""
    white: str
    """White's name."""
    event: str
    """The tournament."""
    date: str
    """When it was played."""
    result: Optional[str]
    """The result as SGF writes it, such as `B+12`."""
    moves: list[str]
    """The rest of the game from the position, turned as that was asked, without forced passes."""
    record: Optional[Tree] = None
    """Its main line as the file has it, if that was asked for."""


@dataclass
class ExploreAnswer:
    """What was played in a position, in the games that match."""

    total: int
    """How many games match."""
    side: Literal["black", "white"]
    """Whose results and moves these are: the side to move, after any forced pass."""
    opening: Optional[str]
    results: Results
    moves: list[NextMove]
    """Most played first."""
    players: list[FoundPlayer]
    """The names that `player` was taken to mean."""
    other_players: list[str]
    """The names that it is only a part of, which were left out."""
    games: list[ListedGame]


@dataclass
class ForgetAnswer:
    """Says that a collection is gone."""


@dataclass
class FourthMove:
    """One fourth move. It serialises as a line of `flipfive fourth-moves --json`."""

    move: str
    """White's stone."""
    fifth_moves: list[Line]
    """Black's best answers, best first, with only one of any that are mirror images."""
    declare: int
    """The number of fifth moves, up to 8, whose last leaves the game most even."""


@dataclass
class FourthMovesProgress:
    """How far the table has come, and its latest row."""

    done: int
    total: int
    row: FourthMove


@dataclass
class FourthMovesAnswer:
    """The fourth moves of an opening."""

    complete: bool
    """It is false after a stop, which leaves out the rows that were not finished."""
    rows: list[FourthMove]
    """From the best for White."""
    text: str
    """The table as `flipfive fourth-moves` prints it."""


@dataclass
class GameInfo:
    """A game, and how it is drawn."""

    name: str
    title: str
    aim: str
    """How to win, in one short sentence."""
    sizes: list[int]
    usual_size: int
    style: Literal["discs", "stones", "letters"]
    row_one_on_top: bool
    """A1 is at the top left, and not at the bottom left."""
    counts_discs: bool
    """The result is a lead in discs."""
    has_fouls: bool
    """Some points can be forbidden to Black."""
    solver: Literal["endgame", "puzzle"]
    solves_up_to: Optional[int] = None
    """The most empty points with which a person can wait for an endgame to be solved."""


@dataclass
class OpeningRuleInfo:
    """An opening rule, and what it can be played with."""

    name: str
    title: str
    usual_game: str
    games: list[str]
    sizes: list[int]


@dataclass
class FormatInfo:
    """A format of game records. All of them are read."""

    name: str
    description: str
    extensions: list[str]
    writes: bool
    holds_many: bool
    """A file that is written in it can have several games."""


@dataclass
class Info:
    """What the engine has."""

    version: str
    levels: int
    """The levels run from 1 to this, which is full strength."""
    games: list[GameInfo]
    opening_rules: list[OpeningRuleInfo]
    formats: list[FormatInfo]


@dataclass
class PlayAnswer:
    """What the engine would do. Take its steps first, and then its move."""

    move: Optional[str]
    """There is none if the steps are the whole turn."""
    steps: list[Union[str, dict[str, Any]]]
    """What it does under an opening rule that is in progress."""
    line: Optional[Line]
    """The move's score, and what should follow it."""
    nodes: int
    """The positions that were searched for the move. An opening rule's turn does not count them."""
    seconds: float


@dataclass
class Stones:
    """Each side's stones or discs."""

    black: list[str]
    white: list[str]


@dataclass
class LastMove:
    """The move that led to a position."""

    colour: Literal["black", "white"]
    move: str


@dataclass
class DueOffer:
    """An offer of fifth moves that is to be made."""

    count: int
    """How many moves it must have."""
    points: list[str]
    """The points that may be added to the request's `offering`."""


@dataclass
class NextStep:
    """Who acts next in an opening, and each kind of step that they may take."""

    colour: Literal["black", "white"]
    """The colour that this player has now. The stone to place may be the other's."""
    player: int
    """0 for the first player, and 1 for the second."""
    prompt: str
    """What may be done, in words."""
    choose: list[str] = field(default_factory=list)
    """The offers to choose from."""
    declare: Optional[int] = None
    """The most fifth moves that may be declared."""
    offer: Optional[DueOffer] = None
    place: list[str] = field(default_factory=list)
    """Where the next stone may be placed."""
    swap: bool = False
    """The player may swap colours or keep them."""


@dataclass
class OpeningState:
    """Where a game stands under its opening rule."""

    name: str
    steps: list[Union[str, dict[str, Any]]]
    swapped: bool
    """The first player now has White."""
    offers: list[str]
    """The fifth moves, once they have been offered."""
    next: Optional[NextStep]
    """There is none once the opening is over."""


@dataclass
class PositionAnswer:
    """What the rules say of a position."""

    game: str
    size: int
    side: Literal["black", "white"]
    """The side to move."""
    stones: Stones
    legal: list[str]
    """Only `pass` if the side must pass. During an opening rule, where a stone may go now."""
    forbidden: list[str]
    """The points that are forbidden to Black, whoever is to move."""
    result: Optional[str]
    """`B+12`, `W+` or `0`, once the game is over."""
    winner: Optional[Literal["black", "white"]]
    winning_line: list[str]
    """The stones of the rows that won."""
    foul: Optional[str]
    """The kind of foul by which the last move lost."""
    opening: Optional[str]
    """The name of the opening."""
    setup: Optional[Setup]
    """The board before `moves`, unless it is the usual start."""
    moves: list[str]
    """Every move, with forced passes and an opening rule's stones. One out of turn names its side."""
    text: str
    """The same as one text, which a request takes as `moves`."""
    last: Optional[LastMove]
    opening_rule: Optional[OpeningState]


@dataclass
class GameSummary:
    """What a list of games shows of one."""

    game: str
    size: int
    header: Header
    moves: int
    """The stones of the main line."""
    nodes: int
    """The nodes of the whole tree."""


@dataclass
class ReadGame:
    """One game of a file, or why it could not be read."""

    number: int
    """Its place in the file, from 1."""
    error: Optional[str] = None
    record: Optional[Tree] = None
    summary: Optional[GameSummary] = None


@dataclass
class ReadAnswer:
    """The games of a file."""

    format: str
    total: int
    """How many games the file has, bad ones included."""
    warnings: list[str]
    """What is wrong with the file as a whole."""
    games: list[ReadGame]


@dataclass
class ReviewProgress:
    """How far a review has come."""

    done: int
    """How many stones have been judged."""
    total: int
    """How many the game has."""
    move: Step
    """The one that was just judged. What is proved of the move before it may still correct it."""


@dataclass
class Suggestion:
    """A good move at the end of an unfinished game."""

    move: str
    """The move."""
    score: str
    """Its score for the mover."""
    depth: int
    """The plies that it was searched to."""
    pv: list[str]
    """The move, and the best play after it."""


@dataclass
class Decision:
    """One decision, judged. It serialises as a `decision` line of `flipfive analyze --json`."""

    kind: Literal["proposal", "swap", "offer", "choice"]
    """What was to be decided."""
    colour: Literal["black", "white"]
    """The colour that its player ended with, under which the record names them."""
    played: str
    """What they did, such as `swap` or `offer G9 I9`."""
    win_rate: Optional[float]
    """Their expected result after that. A swap that a later one can undo has none."""
    draw_rate: Optional[float]
    """The chance of a draw after that, if the win rate is from a search."""
    best: Optional[str]
    """A better decision, if one was found."""
    best_win_rate: Optional[float]
    """Their expected result after the best decision. For a proposal it is that of an even game."""
    loss: float
    """The difference, in percentage points."""
    mark: Optional[Literal["blunder", "missed-win", "mistake"]]
    """Set on the decisions that matter."""


@dataclass
class ReviewAnswer:
    """A game with its moves judged."""

    game: str
    """The game, with its rule."""
    size: int
    """The side of the board."""
    assumed: bool
    """The record left the game or the size open."""
    black: str
    """Black's name, which is empty if the record has none."""
    white: str
    """White's name, likewise."""
    result: Optional[str]
    """The result as SGF writes it, such as `B+12`."""
    opening_name: Optional[str]
    """The name of the opening, if it has one."""
    lost_at: Optional[int]
    """The number of the move that lost the game."""
    best_moves: list[Suggestion]
    """The best next moves, unless the game is over."""
    complete: bool
    """The review was not stopped before its end."""
    moves: list[Step]
    """The stones in playing order. Passes are not judged."""
    decisions: list[Decision]
    """The steps of an opening rule, judged."""
    record: Optional[Tree] = None
    """The annotated record, if it was asked for."""


@dataclass
class SolvedMove:
    """One move of a [`SolvedEndgame`]."""

    move: str
    """The move."""
    score: int
    """The mover's final lead in whole discs, or 1, 0 or -1 if only the result was asked for."""
    exact: bool
    """`score` is the lead after perfect play, and neither an estimate nor a bound."""
    depth: int
    """The plies that were searched."""
    certainty: Optional[int]
    """How sure each cut was, in percent, if the search reached the end of the game."""
    pv: list[str]
    """The move, and the best play after it."""
    result: Optional[str] = None
    """`win`, `draw` or `loss` if only that was asked for, with `?` after an estimate."""


@dataclass
class EndgameSolution:
    """The answer to an endgame."""

    type: Literal["endgame"]
    move: str
    """The move."""
    score: int
    """The mover's final lead in whole discs, or 1, 0 or -1 if only the result was asked for."""
    exact: bool
    """`score` is the lead after perfect play, and neither an estimate nor a bound."""
    depth: int
    """The plies that were searched."""
    certainty: Optional[int]
    """How sure each cut was, in percent, if the search reached the end of the game."""
    pv: list[str]
    """The move, and the best play after it."""
    empties: int
    """The empty squares of the position."""
    nodes: int
    """The positions that were searched."""
    seconds: float
    """How long that took."""
    finished: bool
    """No limit cut the solve short."""
    contradicted: bool
    """A move with the score that the file gives it, if that is wrong. JSON says only whether."""
    moves: list[SolvedMove] = field(default_factory=list)
    """Every move, best first, if they were asked for."""
    result: Optional[str] = None
    """`win`, `draw` or `loss` if only that was asked for, with `?` after an estimate."""


@dataclass
class PuzzleMove:
    """A winning move or a defence. A defence has only `first` and `pv`."""

    move: Optional[str]
    """The move."""
    score: Optional[str]
    """A win's score, such as `+M7`."""
    pv: list[str]
    """The move, and the win against the longest defence that was found."""
    plies: Optional[int] = None
    """No defence makes the win longer than this."""
    shortest: bool = False
    """It is proved that no win of this kind is shorter."""


@dataclass
class PuzzleSolution:
    """The answer to a puzzle."""

    type: Literal["puzzle"]
    game: str
    """The game, with its rule."""
    side: Literal["black", "white"]
    """The side to move."""
    by: Literal["vcf", "vct", "any"]
    """The moves that the attacker could use."""
    result: Literal["win", "defence", "none", "unknown"]
    """What was found, in a word."""
    exact: bool
    """Everything that was asked is settled."""
    move: Optional[str]
    """The move."""
    score: Optional[str]
    """A win's score, such as `+M7`."""
    pv: list[str]
    """The move, and the win against the longest defence that was found."""
    nodes: int
    """The positions that were searched."""
    seconds: float
    """How long the search took."""
    depth: Optional[int] = None
    """The most plies that a win could take, if [`Go::win_within`] limited them."""
    moves: list[PuzzleMove] = field(default_factory=list)
    """Each win or each defence, if the puzzle asks about every move. If it asks whether the win is unique, that win and any second one."""
    plies: Optional[int] = None
    """No defence makes the win longer than this."""
    proof: Optional[Tree] = None
    """Every line of the win from the position, if that was asked for and was not stopped."""
    shortest: bool = False
    """It is proved that no win of this kind is shorter."""
    unique: Optional[Literal["yes", "no", "unknown"]] = None
    """Whether only one first move wins, if there is a win and the puzzle asks about other moves."""
    unsettled: list[str] = field(default_factory=list)
    """The moves that the limit left open, if the puzzle asks about every move."""


@dataclass
class WriteAnswer:
    """A file, and what its format could not hold."""

    format: str
    data: str
    """The file's bytes, in base64."""
    text: Optional[str]
    """The same, if they are text in UTF-8."""
    losses: list[str]
    """What was left out, such as `comments`."""
    has_every_move: bool
    """Every move of every variation was written."""
