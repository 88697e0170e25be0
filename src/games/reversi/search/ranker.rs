//! Many short searches on one thread, as self-play needs. They share their caches, and report nothing.

use super::parameters::Parameters;
use super::root::Root;
use super::schedule::iterations;
use super::searcher::{Searcher, Shared};
use crate::games::Goal;
use crate::games::reversi::board::{Board, Square};
use crate::games::reversi::eval::{Evaluated, Value, Weights};
use crate::search::{Control, Limits, Table, Task};
use crate::simd::with_isa;

/// Gives the moves of a position after a search to a depth. The best is first, and the values of
/// the others are from less of a search. As many plies as empty squares solve it.
pub type Ranker<'a, G> = dyn FnMut(Board<G>, u32) -> Vec<(Square, Value)> + 'a;

pub fn with_ranker<G: Evaluated, R>(
    weights: &Weights<G>,
    table: &Table,
    body: impl FnOnce(&mut Ranker<G>) -> R,
) -> R {
    let control = Control::within(Limits::default());
    let task = Task::alone(&control, table);
    let shared = Shared::new(weights, &Parameters::DEFAULT, &task);
    with_isa!(task.simd, kernel => {
        let mut root = Root::without_moves(Searcher::new(&shared, kernel), Board::start());
        body(&mut |board, depth| {
            root.move_to(board);
            let limits = Limits { depth: Some(depth), ..Limits::default() };
            for depth in iterations(board.empties(), limits, Goal::EXACT.certainty) {
                root.rank(1, depth).expect("nothing halts a search that has no limits");
            }
            root.moves.iter().map(|it| (G::square(it.point()), it.value)).collect()
        })
    })
}
