//! Checks proof trees, and solves small puzzles by brute force, with nothing but the referee.

use std::collections::HashSet;

use flipfive::{Colour, Move, Node, Outcome, Point, Position, Record};

/// What `look` sees after a legal stone. In five in a row either side may move at any time.
pub fn after<R>(
    position: &mut Position,
    (colour, point): (Colour, Point),
    look: impl FnOnce(&mut Position) -> R,
) -> Option<R> {
    position.play(colour, point.into()).ok()?;
    let seen = look(position);
    position.undo();
    Some(seen)
}

fn winner(position: &Position) -> Option<Colour> {
    position.outcome().and_then(Outcome::winner)
}

pub fn empty_points(position: &Position) -> Vec<Point> {
    let size = position.variant().size();
    let points = (0..size).flat_map(|row| (0..size).filter_map(move |x| Point::new(x, row)));
    points.filter(|&point| position.stone(point).is_none()).collect()
}

/// The empty points that have this many of `colour`'s stones within four steps along one line.
fn in_a_row_of(position: &Position, colour: Colour, stones: usize) -> Vec<Point> {
    let mut points = empty_points(position);
    points.retain(|point| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy): &(i8, i8)| {
            let at = |n: i8| {
                let column = point.column().checked_add_signed(n * dx)?;
                position.stone(Point::new(column, point.row().checked_add_signed(n * dy)?)?)
            };
            (-4..=4).filter(|&n| at(n) == Some(colour)).count() >= stones
        })
    });
    points
}

/// The points where `colour` wins at once. The referee is asked of each that joins five in a row.
fn fives(position: &mut Position, colour: Colour) -> Vec<Point> {
    let mut points = empty_points(position);
    points.retain(|point| {
        let run = |dx: i8, dy: i8| {
            let at = |n: i8| {
                let column = point.column().checked_add_signed(n * dx)?;
                position.stone(Point::new(column, point.row().checked_add_signed(n * dy)?)?)
            };
            (1..5).take_while(|&n| at(n) == Some(colour)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(x, y)| run(x, y) + run(-x, -y) >= 4)
    });
    points.retain(|&point| makes_five(position, colour, point));
    points
}

fn makes_five(position: &mut Position, colour: Colour, point: Point) -> bool {
    after(position, (colour, point), |next| winner(next) == Some(colour)) == Some(true)
}

/// The legal replies that leave `us` none of these `fives`.
fn blocks(position: &mut Position, us: Colour, fives: &[Point]) -> Vec<Point> {
    // Only in caro does a stone beside a five stop it.
    let is_caro = position.variant().game().to_string().starts_with("caro");
    let mut points = if is_caro { empty_points(position) } else { fives.to_vec() };
    points.retain(|&point| {
        let stops = |next: &mut Position| !fives.iter().any(|&five| makes_five(next, us, five));
        after(position, (!us, point), stops) == Some(true)
    });
    points
}

/// Whether `us` makes five within `plies`, by fours alone.
pub fn wins_by_fours(position: &mut Position, us: Colour, plies: u64) -> bool {
    let four_wins = |next: &mut Position| {
        let threats = fives(next, us);
        !threats.is_empty()
            && fives(next, !us).is_empty()
            && blocks(next, us, &threats).into_iter().all(|block| {
                after(next, (!us, block), |it| wins_by_fours(it, us, plies - 2)).unwrap()
            })
    };
    !fives(position, us).is_empty()
        || plies >= 3
            && in_a_row_of(position, us, 3)
                .into_iter()
                .any(|point| after(position, (us, point), four_wins) == Some(true))
}

/// Whether `us` makes five within `plies`, by moves that each leave a win by fours standing.
pub fn wins_by_threats(position: &mut Position, us: Colour, plies: u64) -> bool {
    wins_by_fours(position, us, plies)
        || plies >= 5
            && empty_points(position).into_iter().any(|it| threat_wins(position, (us, it), plies))
}

/// Whether such a win can start with this stone, which makes no five.
pub fn threat_wins(position: &mut Position, (us, point): (Colour, Point), plies: u64) -> bool {
    let wins = |next: &mut Position| {
        fives(next, !us).is_empty()
            && wins_by_fours(next, us, plies - 2)
            && empty_points(next).into_iter().all(|reply| {
                after(next, (!us, reply), |it| wins_by_threats(it, us, plies - 2)) != Some(false)
            })
    };
    after(position, (us, point), wins) == Some(true)
}

/// Checks that the tree wins against every legal reply, and says what is wrong if it does not.
pub fn check_proof(record: &Record) -> Result<(), String> {
    let mut position = record.root().position();
    let mut checker = Checker { us: position.side(), proved: HashSet::new() };
    checker.attack(record.root(), &mut position)
}

struct Checker {
    us: Colour,
    proved: HashSet<Vec<(Point, Colour)>>,
}

fn stone(node: Node) -> (Colour, Point) {
    let Some((colour, Move::Place(point))) = node.played() else { panic!("{node:?}") };
    (colour, point)
}

fn require(holds: bool, fault: &str, position: &Position) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{fault}: {position}")) }
}

impl Checker {
    fn attack(&mut self, node: Node, position: &mut Position) -> Result<(), String> {
        let stones = Vec::from_iter(position.stones());
        let goes_on = node.children().next().is_some() || self.proved.contains(&stones);
        require(goes_on, "the attack stops", position)?;
        for child in node.children() {
            require(stone(child).0 == self.us, "a move out of turn", position)?;
            let checked = after(position, stone(child), |next| self.defence(child, next));
            checked.ok_or("an illegal attack")??;
        }
        self.proved.insert(stones);
        Ok(())
    }

    fn defence(&mut self, node: Node, position: &mut Position) -> Result<(), String> {
        let us = self.us;
        if winner(position) == Some(us) {
            return Ok(());
        }
        let is_open = position.outcome().is_none() && fives(position, !us).is_empty();
        require(is_open, "the defender wins or draws", position)?;
        let last = node.children().last().ok_or("no reply is shown")?;
        for child in node.children() {
            require(stone(child).0 != us, "a move out of turn", position)?;
            let checked = after(position, stone(child), |next| self.attack(child, next));
            checked.ok_or("an illegal reply")??;
        }
        let threats = fives(position, us);
        let replies = if threats.is_empty() {
            empty_points(position)
        } else {
            blocks(position, us, &threats)
        };
        for reply in replies.into_iter().filter(|&it| node.children().all(|c| stone(c).1 != it)) {
            let loses = after(position, (!us, reply), |next| self.same_fours_win(last, next));
            require(loses != Some(false), &format!("{reply} is not answered"), position)?;
        }
        Ok(())
    }

    fn same_fours_win(&self, node: Node, position: &mut Position) -> bool {
        let us = self.us;
        let four_wins = |four: Node, next: &mut Position| {
            let threats = fives(next, us);
            !threats.is_empty()
                && fives(next, !us).is_empty()
                && blocks(next, us, &threats).into_iter().all(|block| {
                    let shown = four.children().find(|&child| stone(child).1 == block);
                    let goes_on = |it: &mut Position| match shown {
                        Some(child) => self.same_fours_win(child, it),
                        None => !fives(it, us).is_empty(),
                    };
                    after(next, (!us, block), goes_on).unwrap()
                })
        };
        !fives(position, us).is_empty()
            || node.children().next().is_some_and(|four| {
                after(position, stone(four), |next| four_wins(four, next)) == Some(true)
            })
    }
}
