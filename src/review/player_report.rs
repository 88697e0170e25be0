//! Where one player goes wrong, over many games.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::explore::Results;
use super::game::Review;
use super::judge::judge_moves;
use super::step::{Mark, Step};
use super::summary::{PlayerTotals, in_hundredths};
use crate::engine::{EngineError, Go, Searcher};
use crate::games::{Game, Solver};
use crate::position::{Key, OpeningLimits, Position, View, Zones, opening_name};
use crate::search::Stop;
use crate::sorting;
use crate::types::{Colour, Move, as_text, schema_of_fields};

/// A move went wrong if it lost this much: discs, or percentage points of winning.
const WRONG_DISCS: f64 = 2.0;
const WRONG_PERCENT: f64 = 8.0;
/// A small loss that recurs is judged again, with searches this many times as large.
const RECHECK_SCALE: f64 = 16.0;
/// The last moves of the opening and of the midgame in five in a row.
const FIVE_IN_A_ROW_PHASES: [usize; 2] = [10, 30];
const PHASES: [&str; 3] = ["opening", "midgame", "endgame"];
const OPENING_RULE: &str = "opening rule";
const MOST_WORST: usize = 5;

/// One player's games of one kind: what they lose, where, and what goes wrong again and again.
///
/// It displays as the report of `flipfive analyze --player`, and serialises as its `player` line.
///
/// ```
/// use flipfive::{Colour, Engine, Game, PlayerReport, Position, Review};
///
/// let mut report = PlayerReport::new("Bo", Game::TicTacToe);
/// for moves in ["b2 b1", "b2 a2"] {
///     let game: Position = format!("tictactoe {moves}").parse()?;
///     report.add(&Review::of(&mut Engine::new(game.variant()), game)?, Colour::White, moves);
/// }
/// assert_eq!(report.repeated()[0].games, ["b2 b1", "b2 a2"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlayerReport {
    totals: PlayerTotals,
    results: Results,
    phases: Vec<LossGroup>,
    colours: Vec<LossGroup>,
    openings: Vec<LossGroup>,
    /// By the position that they were made in, each in the order of the games.
    wrong_moves: BTreeMap<Key, Vec<WrongMove>>,
}

/// A player's moves in one phase, colour or opening.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LossGroup {
    /// What the moves have in common.
    pub name: String,
    /// The games that they are from.
    #[serde(flatten)]
    pub results: Results,
    /// How many they are.
    pub moves: usize,
    /// What one lost on average, in the unit of [`Step::loss`].
    #[serde(serialize_with = "in_hundredths")]
    pub mean_loss: f64,
    /// How many are marked.
    pub marked: usize,
}

/// A move that lost something.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrongMove {
    /// Its game, as that was named to [`PlayerReport::add`].
    pub game: String,
    /// Who it was played against. It is empty if the record does not say.
    pub opponent: String,
    /// The position before it.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub position: Position,
    /// The move, as the review judged it.
    pub step: Step,
    #[serde(skip)]
    zones: Zones,
}

/// A position that went wrong more than once, however it was reached or turned.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RepeatedMistake {
    /// The position, as the first of its games had it.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub position: Position,
    /// The name of its opening.
    pub opening: Option<&'static str>,
    /// The games, as they were named to [`PlayerReport::add`].
    pub games: Vec<String>,
    /// The move of each game, turned to fit the position.
    pub played: Vec<Move>,
    /// The best move.
    pub best: Move,
    /// What those moves lost on average.
    #[serde(serialize_with = "in_hundredths")]
    pub mean_loss: f64,
}

impl PlayerReport {
    /// A report with no games yet.
    pub fn new(name: &str, game: Game) -> Self {
        let empty = |name: &str| LossGroup { name: name.to_owned(), ..LossGroup::default() };
        Self {
            totals: PlayerTotals::new(name, game),
            results: Results::default(),
            phases: [OPENING_RULE].into_iter().chain(PHASES).map(empty).collect(),
            colours: Colour::BOTH.map(|colour| empty(&colour.to_string())).into(),
            openings: Vec::new(),
            wrong_moves: BTreeMap::new(),
        }
    }

    /// Counts a game in which the player had this colour. `name` is what the report calls it.
    /// A game of another kind is not counted, since its losses have another meaning.
    pub fn add(&mut self, review: &Review, colour: Colour, name: &str) {
        if review.game() != self.totals.game {
            return;
        }
        let outcome = review.record.outcome();
        self.totals.add(review, colour);
        self.results.add(outcome, colour);
        let count = |groups: &mut Vec<LossGroup>, name: &str, losses: &[(f64, Option<Mark>)]| {
            let known = groups.iter().position(|group| group.name == name);
            let index = known.unwrap_or(groups.len());
            let empty = || LossGroup { name: name.to_owned(), ..LossGroup::default() };
            groups.extend(known.is_none().then(empty));
            groups[index].results.add(outcome, colour);
            losses.iter().for_each(|&(loss, mark)| groups[index].add(loss, mark));
        };

        let steps = review.steps.iter().filter(|step| step.colour == colour && !step.is_opening);
        let steps = Vec::from_iter(steps.map(|step| (step, review.position_before(step))));
        let losses = Vec::from_iter(steps.iter().map(|(step, _)| (step.loss, step.mark)));
        count(&mut self.colours, &colour.to_string(), &losses);
        count(&mut self.openings, review.opening_name().unwrap_or("Unnamed openings"), &losses);
        let decisions = review.decisions_of(colour).map(|it| (OPENING_RULE, (it.loss, it.mark)));
        let phased = steps.iter().map(|(step, position)| (phase(position), (step.loss, step.mark)));
        let mut by_phase = BTreeMap::<_, Vec<_>>::new();
        decisions
            .chain(phased)
            .for_each(|(phase, loss)| by_phase.entry(phase).or_default().push(loss));
        by_phase.iter().for_each(|(phase, losses)| count(&mut self.phases, phase, losses));

        let zones = review.record.zones();
        for (step, position) in steps {
            if went_wrong(review.game(), step) {
                self.wrong_moves.entry(Key::of(&position)).or_default().push(WrongMove {
                    game: name.to_owned(),
                    opponent: review.record.player(!colour).unwrap_or_default().to_owned(),
                    position,
                    zones: zones.clone(),
                    step: step.clone(),
                });
            }
        }
    }

    /// Judges again, with larger searches, the unmarked moves in the positions that went wrong more
    /// than once, and drops those that are cleared. Call it after the last game: a search that
    /// misjudges a sound line does so in every game that has it. After a stop the rest stay as they are.
    pub fn recheck(&mut self, searcher: &mut Searcher, stop: &Stop) -> Result<(), EngineError> {
        let repeated = self.wrong_moves.values().filter(|moves| moves.len() > 1);
        let mut doubtful = Vec::new();
        for game in repeated.flatten().filter_map(WrongMove::alone_if_doubtful) {
            doubtful.extend(Some(game).filter(|game| !doubtful.contains(game)));
        }
        let judge = |searcher: &mut Searcher, (game, opening): (Position, OpeningLimits)| {
            let go = Go::now().until(stop.clone());
            let larger = searcher.limits(&game, &go).scaled(RECHECK_SCALE);
            let step = judge_moves(searcher, &game, &opening, &go.within(larger), |_| ())?.pop();
            Ok(step.zip(Some((game, opening))))
        };
        searcher.side_by_side(doubtful, judge, |judged| {
            let Some((step, game)) = judged else { return Ok(()) };
            let mut before = game.0.clone();
            before.undo();
            let Some(moves) = self.wrong_moves.get_mut(&Key::of(&before)) else { return Ok(()) };
            for wrong in
                moves.iter_mut().filter(|it| it.alone_if_doubtful().as_ref() == Some(&game))
            {
                let Step { number, ply, is_opening, .. } = wrong.step;
                wrong.step = Step { number, ply, is_opening, ..step.clone() };
            }
            moves.retain(|wrong| went_wrong(self.totals.game, &wrong.step));
            Ok(())
        })
    }

    /// The player's name and kind of game, and the totals of all their moves.
    pub fn totals(&self) -> &PlayerTotals {
        &self.totals
    }

    /// How their games ended.
    pub fn results(&self) -> Results {
        self.results
    }

    /// The moves in each phase of the game that has any. Under an opening rule, its decisions come first.
    pub fn by_phase(&self) -> Vec<&LossGroup> {
        self.phases.iter().filter(|group| group.moves > 0).collect()
    }

    /// The games with each colour that the player had.
    pub fn by_colour(&self) -> Vec<&LossGroup> {
        self.colours.iter().filter(|group| group.results.games > 0).collect()
    }

    /// The whole games that began with each opening, most played first.
    pub fn by_opening(&self) -> Vec<&LossGroup> {
        let mut groups = Vec::from_iter(&self.openings);
        sorting::by(&mut groups, |a, b| {
            (b.results.games, &a.name).cmp(&(a.results.games, &b.name))
        });
        groups
    }

    /// The five moves that lost most, each from a different position.
    pub fn worst(&self) -> Vec<&WrongMove> {
        let worse_first = |a: &&WrongMove, b: &&WrongMove| b.step.loss.total_cmp(&a.step.loss);
        let each = self.wrong_moves.values().filter_map(|moves| moves.iter().min_by(worse_first));
        let mut worst = Vec::from_iter(each);
        sorting::by(&mut worst, worse_first);
        worst.truncate(MOST_WORST);
        worst
    }

    /// The positions that went wrong more than once, from the one that has cost most in all.
    pub fn repeated(&self) -> Vec<RepeatedMistake> {
        let repeated = self.wrong_moves.values().filter(|moves| moves.len() > 1);
        let mut repeated = Vec::from_iter(repeated.map(|moves| RepeatedMistake::of(moves)));
        let cost = |mistake: &RepeatedMistake| mistake.mean_loss * mistake.games.len() as f64;
        sorting::by(&mut repeated, |a, b| cost(b).total_cmp(&cost(a)));
        repeated
    }
}

fn went_wrong(game: Game, step: &Step) -> bool {
    let least = if game.profile().counts_discs { WRONG_DISCS } else { WRONG_PERCENT };
    step.loss >= least || step.mark.is_some()
}

/// A game that is played until the board is full has three phases of equal length.
fn phase(position: &Position) -> &'static str {
    let variant = position.variant();
    let moves = Position::new(variant).empties();
    let number = (moves + 1).saturating_sub(position.empties());
    let ends = match variant.game().profile().solver {
        Solver::Exact { .. } => [moves / 3, 2 * moves / 3],
        Solver::Threats(_) => FIVE_IN_A_ROW_PHASES,
    };
    PHASES[ends.into_iter().filter(|&end| number > end).count()]
}

impl WrongMove {
    /// The move as a game of its own, unless its loss is proved or has had a mark's larger search.
    fn alone_if_doubtful(&self) -> Option<(Position, OpeningLimits)> {
        let Step { colour, played, score, best_score, mark, .. } = self.step;
        let mut game = self.position.without_history();
        game.play(colour, played.into()).ok()?;
        let is_doubtful = mark.is_none() && !(score.is_proven() && best_score.is_proven());
        // As an opening's, the move gets no mark, and no search that is larger still.
        is_doubtful.then(|| (game, OpeningLimits { plies: 1, zones: self.zones.clone() }))
    }
}

impl LossGroup {
    fn add(&mut self, loss: f64, mark: Option<Mark>) {
        self.moves += 1;
        self.mean_loss += (loss - self.mean_loss) / self.moves as f64;
        self.marked += usize::from(mark.is_some());
    }
}

impl RepeatedMistake {
    /// `moves` has at least one.
    fn of(moves: &[WrongMove]) -> Self {
        let WrongMove { position, step, .. } = &moves[0];
        let view = View::of(position);
        let turned = |wrong: &WrongMove| {
            let images = view.images(View::of(&wrong.position).to_book(wrong.step.played.into()));
            let first = Move::from(step.played);
            if images.contains(&first) { first } else { images[0] }
        };
        Self {
            position: position.clone(),
            opening: opening_name(position),
            games: moves.iter().map(|wrong| wrong.game.clone()).collect(),
            played: moves.iter().map(turned).collect(),
            best: step.best,
            mean_loss: moves.iter().map(|wrong| wrong.step.loss).sum::<f64>() / moves.len() as f64,
        }
    }
}

/// One player's games of one kind: what they lose, where, and what goes wrong again and again.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Fields<'a> {
    #[serde(flatten)]
    totals: &'a PlayerTotals,
    results: Results,
    by_phase: Vec<&'a LossGroup>,
    by_colour: Vec<&'a LossGroup>,
    by_opening: Vec<&'a LossGroup>,
    /// The five moves that lost most.
    worst: Vec<&'a WrongMove>,
    /// The positions that went wrong more than once, from the most costly.
    repeated: Vec<RepeatedMistake>,
}
schema_of_fields!(PlayerReport, Fields);

impl Serialize for PlayerReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            totals: &self.totals,
            results: self.results,
            by_phase: self.by_phase(),
            by_colour: self.by_colour(),
            by_opening: self.by_opening(),
            worst: self.worst(),
            repeated: self.repeated(),
        };
        fields.serialize(serializer)
    }
}
