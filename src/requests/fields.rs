//! The fields that several requests share: those of a position, and the limits of a search.
//!
//! Macros put them into each request, since an error in a field that serde flattens has no path.

use std::time::Duration;

use super::error::{RequestError, Result};
use crate::engine::{Options, Setting};
use crate::search::Level;

/// The time for a search that nothing else limits.
pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Declares a request that has the fields of a position before its own.
macro_rules! request_with_position {
    ($(#[$doc:meta])* pub struct $name:ident { game: $game:ty, $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            game: $game,
            /// The side of the board, which is the usual one unless it is given.
            size: Option<usize>,
            /// The board before the moves, in place of the usual start.
            setup: Option<$crate::position::Setup>,
            /// Under an opening rule, only the moves after its steps.
            moves: Option<$crate::requests::game::Moves>,
            /// The rule that the game starts by, such as `swap2`.
            opening_rule: Option<String>,
            /// What the players have done under the opening rule.
            #[serde(default)]
            steps: Vec<$crate::position::Action>,
            $($own)*
        }

        impl $name {
            pub fn game(&self) -> $crate::requests::game::GameFields<'_> {
                $crate::requests::game::GameFields {
                    game: self.game.into(),
                    size: self.size,
                    setup: self.setup.as_ref(),
                    moves: self.moves.as_ref(),
                    opening_rule: self.opening_rule.as_deref(),
                    steps: &self.steps,
                }
            }
        }
    };
}
pub(super) use request_with_position;

/// Declares a request that has the fields of a position and the limits of a search.
macro_rules! request_with_limits {
    ($(#[$doc:meta])* pub struct $name:ident { game: $game:ty, $($own:tt)* }) => {
        $crate::requests::fields::request_with_position! {
            $(#[$doc])*
            pub struct $name {
                game: $game,
                /// The most nodes for a search.
                nodes: Option<u64>,
                /// The most plies for a search.
                depth: Option<u64>,
                /// The most milliseconds for a search. 0 is no limit.
                move_time: Option<u64>,
                /// The seed for every random choice.
                seed: Option<u64>,
                $($own)*
            }
        }

        impl $name {
            pub fn limits(&self) -> $crate::requests::fields::Limits {
                let Self { nodes, depth, move_time, seed, .. } = *self;
                $crate::requests::fields::Limits { nodes, depth, move_time, seed }
            }
        }
    };
}
pub(super) use request_with_limits;

/// A request's limits and seed, as it gave them.
#[derive(Clone, Copy)]
pub struct Limits {
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub move_time: Option<u64>,
    pub seed: Option<u64>,
}

impl Limits {
    fn has_nodes_or_depth(self) -> bool {
        self.nodes.unwrap_or(0) > 0 || self.depth.unwrap_or(0) > 0
    }

    /// Whether the default time is turned off, and nothing takes its place.
    pub fn is_endless(self) -> bool {
        self.move_time == Some(0) && !self.has_nodes_or_depth()
    }

    /// A value for each limit, the seed and the level, so that none is left from an earlier one.
    /// `default_time` holds if nothing else limits the search.
    pub fn options(self, default_time: Duration) -> Result<Options> {
        let default_time = if self.has_nodes_or_depth() { Duration::ZERO } else { default_time };
        let time = self.move_time.map(|time| setting("move-time", time)).transpose()?;
        Ok(Options::from_iter([
            Setting::nodes(self.nodes.unwrap_or(0)),
            setting("depth", self.depth.unwrap_or(0))?,
            time.unwrap_or(Setting::move_time(default_time)),
            Setting::seed(Some(self.seed.unwrap_or(0))),
            Setting::level(Level::FULL),
        ]))
    }
}

/// A field's value for the engine's option of the same name, if it is within the option's range.
pub fn setting(option: &str, value: u64) -> Result<Setting> {
    Setting::parse(option, &value.to_string()).map_err(|error| {
        let field = option.replace('-', "_");
        RequestError::whole(&field, error.to_string().replace(option, &field))
    })
}
