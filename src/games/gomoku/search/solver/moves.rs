//! The moves that each side has to try. A defence that is left out loses by force.

use super::Solver;
use super::verdict::Verdict;
use crate::games::Attack;
use crate::games::gomoku::board::MoveList;
use crate::games::gomoku::board::cell::Set;
use crate::games::gomoku::board::threat::Threat;
use crate::simd::Isa;

/// The nodes of a quick look for the VCF that a move threatens.
const QUICK_THREAT_NODES: u64 = 16;

/// The moves of a position.
pub struct Candidates {
    pub likely: Set,
    /// Listed only after all the likely ones.
    pub unlikely: Set,
    /// For a defender, any other move loses within this many plies. Zero if there is no other.
    pub plies: u32,
}

impl Candidates {
    #[inline(always)]
    pub const fn any_of(moves: Set) -> Self {
        Self { likely: moves, unlikely: Set::EMPTY, plies: 0 }
    }
}

impl From<MoveList> for Candidates {
    #[inline(always)]
    fn from(list: MoveList) -> Self {
        Self { likely: list.moves, unlikely: Set::EMPTY, plies: list.plies as u32 }
    }
}

/// How hard a threat is looked for.
#[derive(Clone, Copy)]
pub enum Effort {
    Quick,
    /// Every four is tried.
    Full,
}

/// What the defender, who is to move, is up against.
pub enum Danger {
    /// It cannot lose within the plies.
    None,
    /// A VCF, with the moves that may stop it.
    Threat(MoveList),
    /// No VCF would follow a pass.
    NoThreat,
    /// The search for that VCF was left open.
    Unknown,
}

impl<I: Isa> Solver<'_, '_, I> {
    /// The attacker's moves, when it has no five to make. Those that turn out to threaten nothing
    /// fail when they are tried.
    #[inline(always)]
    pub(super) fn attacks(&mut self, plies: u32) -> Candidates {
        let attacker = self.attacker;
        let board = &mut self.searcher.board;
        let defences = board.defences().map(|list| list.moves);
        let allowed = defences.unwrap_or(board.empty());
        let all = match self.attack {
            _ if plies == 3 => allowed & board.at_least(attacker, Threat::Four),
            // A VCF starts with a four, so one must be there already or come of this stone.
            // It may be a forbidden four, which this stone allows.
            Attack::Vct
                if board.best(attacker) < Threat::Four
                    && board.four_points(attacker).is_empty() =>
            {
                allowed & board.at_least(attacker, Threat::Build)
            }
            _ => allowed,
        };
        let likely = match self.attack {
            _ if defences.is_some() => all,
            Attack::Any => all & board.near(),
            _ => all & board.at_least(attacker, Threat::Build),
        };
        Candidates { likely, unlikely: all - likely, plies: 0 }
    }

    /// What the attacker's last move threatens.
    #[inline(always)]
    pub(super) fn danger(&mut self, plies: u32, effort: Effort) -> Danger {
        let attacker = self.attacker;
        if self.must_block_four() && plies >= 2 {
            return Danger::Threat(MoveList { moves: self.searcher.board.blocks(), plies: 2 });
        }
        let board = &mut self.searcher.board;
        if plies < 4 || board.best(!attacker) >= Threat::UNSTOPPABLE || self.attack == Attack::Vcf {
            return Danger::None;
        } else if let Some(list) = board.defences().filter(|list| list.plies as u32 <= plies) {
            return Danger::Threat(list);
        }
        self.after_pass(
            #[inline(always)]
            |next| {
                let threat = match effort {
                    Effort::Quick => next.quick_vcf(plies - 1, QUICK_THREAT_NODES),
                    Effort::Full => next.vcf(plies - 1),
                };
                match threat {
                    Verdict::Won(vcf) => {
                        let mut zone = Set::EMPTY;
                        next.add_zone(vcf, &mut zone).map_or(Danger::Unknown, |()| {
                            let moves = zone & next.searcher.board.empty();
                            Danger::Threat(MoveList { moves, plies: vcf.plies as usize + 1 })
                        })
                    }
                    Verdict::Failed => Danger::NoThreat,
                    Verdict::Open(_) => Danger::Unknown,
                }
            },
        )
    }
}
