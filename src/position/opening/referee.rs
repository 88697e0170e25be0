//! An opening in progress, which accepts only what its rule allows.

use super::action::Action;
use super::rule_table::{OpeningRule, OpeningStep};
use super::zones::{Zones, from_centre};
use crate::games::{IllegalMove, Variant};
use crate::position::{Position, Symmetry};
use crate::types::{Colour, Move, Point};

/// The board must hold the largest central square that a rule names.
const SMALLEST_CENTRED: u8 = 9;

/// Why an action was refused. It names no point, since each protocol has its own names for them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each case's message describes it")]
pub enum IllegalStep {
    #[error("{0} is an opening rule for five in a row")]
    Game(OpeningRule),
    #[error("{0} needs a board with a centre, of size {SMALLEST_CENTRED} or more")]
    Board(OpeningRule),
    #[error("the opening is over")]
    Over,
    #[error("{0}")]
    Unexpected(String),
    #[error("that step is the other player's")]
    OutOfTurn,
    #[error(transparent)]
    Move(#[from] IllegalMove),
    #[error("stone {stone} must be {}", describe_square(*side))]
    Outside { stone: usize, side: u8 },
    #[error("the number of fifth moves must be 1 to {0}")]
    Declaration(u8),
    #[error("the offer must have {due} fifth moves, not {given}")]
    Count { due: usize, given: usize },
    #[error("offers {0} and {1} are the same point")]
    Repeated(usize, usize),
    #[error("offers {0} and {1} are symmetric")]
    Symmetric(usize, usize),
    #[error("that move was not offered")]
    NotOffered,
}

fn describe_square(side: u8) -> String {
    if side == 1 { "on the centre".to_owned() } else { format!("in the central {side}x{side}") }
}

/// An opening in progress under an [`OpeningRule`]. It accepts only what the rule allows.
///
/// ```
/// use flipfive::{Action, Colour, Opening, OpeningRule};
///
/// let mut opening = Opening::new(OpeningRule::SWAP2, "standard".parse()?)?;
/// for point in ["h8", "h9", "j10"] {
///     opening.take(Action::Place(point.parse()?))?;
/// }
/// assert_eq!(opening.actor(), Some(Colour::White));
/// opening.take(Action::Swap)?;
/// assert!(opening.is_swapped() && opening.actor().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    /// The steps still to take.
    rest: &'static [OpeningStep],
    position: Position,
    actions: Vec<Action>,
}

impl Opening {
    /// The opening on an empty board, if the rule can be played on it.
    pub fn new(rule: OpeningRule, variant: Variant) -> Result<Self, IllegalStep> {
        let is_centred = matches!(rule.steps, [OpeningStep::Place(_, Some(_)), ..]);
        if variant.game().rule().is_none() {
            return Err(IllegalStep::Game(rule));
        } else if is_centred
            && (variant.size() < SMALLEST_CENTRED || variant.size().is_multiple_of(2))
        {
            return Err(IllegalStep::Board(rule));
        }
        Ok(Self { rule, rest: rule.steps, position: Position::new(variant), actions: Vec::new() })
    }

    /// The rule that it follows.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far. Offers are not among them.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the players have done so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The colour of the player who acts next; `None` once the opening is over.
    pub fn actor(&self) -> Option<Colour> {
        self.rest.first().map(|step| step.actor())
    }

    /// Whether the first player now has White.
    pub fn is_swapped(&self) -> bool {
        self.actions.iter().filter(|action| **action == Action::Swap).count() % 2 == 1
    }

    /// Who has `colour` now: 0 for the first player, and 1 for the second.
    pub fn player(&self, colour: Colour) -> usize {
        colour.index() ^ usize::from(self.is_swapped())
    }

    /// The action that leaves the player who is to act with `colour`.
    pub(crate) fn taking(&self, colour: Colour) -> Action {
        if self.actor() == Some(colour) { Action::Keep } else { Action::Swap }
    }

    /// The fifth moves, once they have been offered.
    pub fn offers(&self) -> &[Point] {
        let offered = self.actions.iter().find_map(|action| match action {
            Action::Offer(points) => Some(&points[..]),
            _ => None,
        });
        offered.unwrap_or_default()
    }

    /// How many moves an [`OpeningStep::Offer`] with this count must have.
    pub(crate) fn due(&self, count: Option<u8>) -> usize {
        let declared = self.actions.iter().find_map(|action| match action {
            Action::Declare(count) => Some(*count),
            _ => None,
        });
        count.map(usize::from).or(declared).unwrap_or(0)
    }

    /// The ways to go on: one sequence of steps, two at a fork, or none at the end.
    pub(crate) fn rows(&self) -> Vec<&'static [OpeningStep]> {
        match self.rest {
            [] => Vec::new(),
            [OpeningStep::Either(rows), ..] => rows.to_vec(),
            row => vec![row],
        }
    }

    /// What may be done now, in words: `place a white stone in the central 3x3`.
    pub fn request(&self) -> String {
        let words = |row: &[OpeningStep]| match row[0] {
            OpeningStep::Place(_, side) => {
                let place =
                    side.map_or(String::new(), |side| format!(" {}", describe_square(side)));
                format!("place a {} stone{place}", self.position.side())
            }
            OpeningStep::Swap(_) | OpeningStep::Either(_) => "swap or keep colours".to_owned(),
            OpeningStep::Declare(_, most) => format!("declare 1 to {most} fifth moves"),
            OpeningStep::Offer(count) if self.due(count) == 1 => "offer 1 fifth move".to_owned(),
            OpeningStep::Offer(count) => format!("offer {} fifth moves", self.due(count)),
            OpeningStep::Choose => "choose a fifth move".to_owned(),
        };
        Vec::from_iter(self.rows().into_iter().map(words)).join(", or ")
    }

    /// The error for an action that does not fit the next step.
    pub(crate) fn refusal(&self) -> IllegalStep {
        let Some(colour) = self.actor() else { return IllegalStep::Over };
        IllegalStep::Unexpected(format!(
            "under {}, {colour} must now {}",
            self.rule,
            self.request()
        ))
    }

    /// Takes an action, or changes nothing.
    pub fn take(&mut self, action: Action) -> Result<(), IllegalStep> {
        for row in self.rows() {
            let stone = match (row[0], &action) {
                (OpeningStep::Place(_, side), &Action::Place(point)) => {
                    self.check_square(point, side).map(|()| Some(point))?
                }
                (OpeningStep::Swap(_), Action::Swap | Action::Keep) => None,
                (OpeningStep::Declare(_, most), Action::Declare(count)) => {
                    let is_allowed = (1..=most.into()).contains(count);
                    is_allowed.then_some(None).ok_or(IllegalStep::Declaration(most))?
                }
                (OpeningStep::Offer(count), Action::Offer(points)) => {
                    let (due, given) = (self.due(count), points.len());
                    (due == given).then_some(()).ok_or(IllegalStep::Count { due, given })?;
                    self.check_offers(points).map(|()| None)?
                }
                (OpeningStep::Choose, Action::Choose(point)) => Some(
                    self.offers()
                        .contains(point)
                        .then_some(*point)
                        .ok_or(IllegalStep::NotOffered)?,
                ),
                _ => continue,
            };
            stone.map_or(Ok(()), |point| self.position.play(self.position.side(), point.into()))?;
            self.rest = &row[1..];
            self.actions.push(action);
            return Ok(());
        }
        Err(self.refusal())
    }

    /// The opening after these actions, by either player.
    pub fn after(&self, actions: impl IntoIterator<Item = Action>) -> Result<Self, IllegalStep> {
        let mut next = self.clone();
        actions.into_iter().try_for_each(|action| next.take(action)).map(|()| next)
    }

    /// The opening after at least one action, all of which fall to the player who is to act.
    pub fn after_turn(&self, actions: &[Action]) -> Result<Self, IllegalStep> {
        let player = |opening: &Self| opening.actor().map(|colour| opening.player(colour));
        let mut next = self.clone();
        for action in actions {
            if player(&next).is_some() && player(&next) != player(self) {
                return Err(IllegalStep::OutOfTurn);
            }
            next.take(action.clone())?;
        }
        if actions.is_empty() { Err(self.refusal()) } else { Ok(next) }
    }

    /// The opening without its last action, if it has any.
    pub fn undone(&self) -> Option<Self> {
        let (_, earlier) = self.actions.split_last()?;
        Self::new(self.rule, self.position.variant()).ok()?.after(earlier.to_vec()).ok()
    }

    /// Whether `position` is where this opening stands or, if it is over, a game that it began.
    pub(crate) fn leads_to(&self, position: &Position) -> bool {
        let (ours, theirs) = (self.position.moves(), position.moves());
        let has_stones =
            if self.rest.is_empty() { theirs.starts_with(ours) } else { theirs == ours };
        has_stones && position.start() == self.position.start()
    }

    /// Checks the points of an offer, which may not be complete yet.
    pub fn check_offers(&self, points: &[Point]) -> Result<(), IllegalStep> {
        for (at, &point) in points.iter().enumerate() {
            self.position.clone().play(Colour::Black, Move::Place(point))?;
            let mirror_images = self.mirror_images(point);
            match points[..at].iter().position(|earlier| mirror_images.contains(earlier)) {
                Some(earlier) if points[earlier] == point => {
                    return Err(IllegalStep::Repeated(earlier + 1, at + 1));
                }
                Some(earlier) => return Err(IllegalStep::Symmetric(earlier + 1, at + 1)),
                None => {}
            }
        }
        Ok(())
    }

    /// Where the next stone may go in a position of this game, whatever steps come before it.
    pub(crate) fn next_points(&self, position: &Position) -> Vec<Point> {
        if matches!(self.rest, [OpeningStep::Choose, ..]) && position.grid() == self.position.grid()
        {
            return self.offers().to_vec();
        }
        let zones = Zones::of(self.rule());
        let mut points = position.legal_points(position.side());
        points.retain(|&point| zones.allows(position, point));
        points
    }

    pub(crate) fn check_square(&self, point: Point, side: Option<u8>) -> Result<(), IllegalStep> {
        let stone = self.position.moves().len() + 1;
        side.filter(|side| from_centre(&self.position, point) > side / 2)
            .map_or(Ok(()), |side| Err(IllegalStep::Outside { stone, side }))
    }

    /// The image of a point of the board under each symmetry of the position, the identity included.
    pub(crate) fn mirror_images(&self, point: Point) -> Vec<Point> {
        let symmetries = Symmetry::all_of(self.position.grid()).into_iter();
        symmetries.map(|symmetry| symmetry.point(point)).collect()
    }
}
