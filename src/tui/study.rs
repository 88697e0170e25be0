//! A game tree under study, and the place in it that the board shows.

use std::iter::successors;
use std::path::PathBuf;

use crate::games::IllegalMove;
use crate::position::Position;
use crate::records::{NodeId, Record};
use crate::types::{Colour, Point};

#[derive(Clone, Debug)]
pub struct Study {
    pub record: Record,
    /// The root, or a turn.
    node: NodeId,
    /// Where the moves now being tried began.
    departure: Option<NodeId>,
    /// The tree is more than a copy of the game being played, so the game is added to it.
    pub keeps_tree: bool,
    /// Moves were added since it was last saved.
    pub is_changed: bool,
    /// Where it was last saved.
    pub file: Option<PathBuf>,
}

impl Study {
    /// At the end of the main line.
    pub fn new(record: Record, keeps_tree: bool) -> Self {
        let node = record.turn_at(record.last_node());
        Self { record, node, departure: None, keeps_tree, is_changed: false, file: None }
    }

    pub fn position(&self) -> Position {
        self.record.position_at(self.node)
    }

    pub fn comment(&self) -> &str {
        &self.record.note(self.node).comment
    }

    /// The root and every turn of the line that is shown, to its end, and which of them is shown.
    pub fn line(&self) -> (Vec<NodeId>, usize) {
        let mut line =
            Vec::from_iter(successors(Some(self.node), |&it| self.record.turn_before(it)));
        line.reverse();
        let here = line.len() - 1;
        let next = |&it: &_| self.record.turns_after(it).first().copied();
        line.extend(successors(next(&self.node), next));
        (line, here)
    }

    /// Goes to the position after this many turns of the line, or to its end.
    pub fn go_to(&mut self, turns: usize) {
        let (line, _) = self.line();
        self.visit(line[turns.min(line.len() - 1)]);
    }

    /// Goes to the position before the line's stone with this number, or to its end.
    pub fn go_before_move(&mut self, number: usize) {
        let (line, _) = self.line();
        let mut stones = (1..line.len()).filter(|&turn| self.record.stone_at(line[turn]).is_some());
        self.go_to(stones.nth(number.saturating_sub(1)).map_or(usize::MAX, |turn| turn - 1));
    }

    fn visit(&mut self, node: NodeId) {
        self.node = node;
        let mut above =
            successors(self.record.turn_before(node), |&it| self.record.turn_before(it));
        self.departure = self.departure.filter(|&departure| above.any(|it| it == departure));
    }

    /// The turns that can stand in the place of `node`, itself among them.
    pub fn alternatives(&self, node: NodeId) -> Vec<NodeId> {
        self.record.turn_before(node).map_or(Vec::new(), |before| self.record.turns_after(before))
    }

    /// Puts the next variation in the place of the last move; `false` if it has none.
    pub fn next_variation(&mut self) -> bool {
        let all = self.alternatives(self.node);
        let place = all.iter().position(|&node| node == self.node).filter(|_| all.len() > 1);
        place.map(|place| self.visit(all[(place + 1) % all.len()])).is_some()
    }

    /// Goes back to where the tried moves began, or else to where this line left the main one.
    pub fn return_to_game(&mut self) -> bool {
        let (line, here) = self.line();
        let leaves = |pair: &&[NodeId]| self.record.turns_after(pair[0]).first() != Some(&pair[1]);
        let fork = self.departure.or(line[..=here].windows(2).find(leaves).map(|pair| pair[0]));
        fork.map(|node| self.visit(node)).is_some()
    }

    /// Follows a stone that the tree has, or adds it.
    pub fn play(&mut self, colour: Colour, point: Point) -> Result<(), IllegalMove> {
        let mut known = self.record.turns_after(self.node).into_iter();
        if let Some(next) = known.find(|&next| self.record.stone_at(next) == Some((colour, point)))
        {
            self.node = next;
            return Ok(());
        }
        let next = self.record.add_line(self.node, &[(colour, point.into())])?;
        self.departure.get_or_insert(self.node);
        self.node = next;
        self.is_changed = true;
        Ok(())
    }

    /// Goes to the end of `game`, adding what the tree lacks; `false` if it starts elsewhere.
    pub fn follow(&mut self, game: &Position) -> Result<bool, IllegalMove> {
        let (line, here) = self.line();
        let set_up = line[..=here].iter().rfind(|&&node| self.record.stone_at(node).is_none());
        let start = set_up.copied().unwrap_or(NodeId::ROOT);
        if self.record.position_at(start) != game.start() {
            return Ok(false);
        }
        self.visit(start);
        let mut stones =
            game.moves().iter().filter_map(|&(colour, mv)| Some((colour, mv.point()?)));
        stones.try_for_each(|(colour, point)| self.play(colour, point)).map(|()| true)
    }
}
