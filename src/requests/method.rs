//! The table of methods: each one's name, what it takes and what it gives.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::analyse::{AnalyseRequest, PlayAnswer, PlayRequest};
use super::coach::{CoachAnswer, CoachProgress, CoachRequest};
use super::collections::{
    CollectAnswer, CollectRequest, ExploreAnswer, ExploreRequest, ForgetAnswer, ForgetRequest,
};
use super::diagram::{DiagramAnswer, DiagramRequest};
use super::error::{ErrorKind, RequestError, Result};
use super::fourth_moves::{FourthMovesAnswer, FourthMovesProgress, FourthMovesRequest};
use super::info::{Info, InfoRequest};
use super::position::{PositionAnswer, PositionRequest};
use super::records::{ReadAnswer, ReadRequest, WriteAnswer, WriteRequest};
use super::review::{AttemptRequest, ReviewAnswer, ReviewRequest};
use super::solve::{SolveAnswer, SolveRequest};
use crate::games::Variant;
use crate::position::Position;
use crate::review::{Attempt, ReviewProgress};
use crate::types::Report;

/// An error quotes a bad value, which may be a whole file. This many characters of it are kept.
const LONGEST_MESSAGE: usize = 400;

macro_rules! methods {
    ($($name:literal $case:ident($params:ty) -> $result:ty $(, progress $progress:ty)?;)*) => {
        #[derive(Clone, Debug)]
        pub enum Params {
            $($case($params),)*
        }

        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        pub enum Results {
            $($case(Box<$result>),)*
        }

        $(impl From<$result> for Answer {
            fn from(result: $result) -> Self {
                Self(Results::$case(Box::new(result)))
            }
        })*

        impl Request {
            /// The name of every method.
            pub const METHODS: &[&str] = &[$($name),*];

            /// Reads a method's parameters, which are a JSON object.
            pub fn parse(method: &str, params: &str) -> Result<Self> {
                match method {
                    $($name => parse_params(params).map(Params::$case).map(Self),)*
                    _ => Err(unknown_method(method)),
                }
            }
        }

        /// Each method's name, and the schemas of its parameters, result and progress.
        #[cfg(test)]
        pub fn schemas(
            input: &mut schemars::SchemaGenerator,
            output: &mut schemars::SchemaGenerator,
        ) -> Vec<(&'static str, Vec<schemars::Schema>)> {
            vec![$(($name, vec![
                input.subschema_for::<$params>(),
                output.subschema_for::<$result>(),
                $(output.subschema_for::<$progress>(),)?
            ]),)*]
        }
    };
}

methods! {
    "info" Info(InfoRequest) -> Info;
    "position" Position(PositionRequest) -> PositionAnswer;
    "analyse" Analyse(AnalyseRequest) -> Report, progress Report;
    "play" Play(PlayRequest) -> PlayAnswer;
    "solve" Solve(SolveRequest) -> SolveAnswer, progress Report;
    "attempt" Attempt(AttemptRequest) -> Attempt;
    "review" Review(ReviewRequest) -> ReviewAnswer, progress ReviewProgress;
    "coach" Coach(CoachRequest) -> CoachAnswer, progress CoachProgress;
    "fourth_moves" FourthMoves(FourthMovesRequest) -> FourthMovesAnswer, progress FourthMovesProgress;
    "read" Read(ReadRequest) -> ReadAnswer;
    "write" Write(WriteRequest) -> WriteAnswer;
    "diagram" Diagram(DiagramRequest) -> DiagramAnswer;
    "collect" Collect(CollectRequest) -> CollectAnswer;
    "explore" Explore(ExploreRequest) -> ExploreAnswer;
    "forget" Forget(ForgetRequest) -> ForgetAnswer;
}

/// A method with its parameters.
#[derive(Clone, Debug)]
pub struct Request(pub(super) Params);

/// A method's result, to be serialised.
#[derive(Debug, Serialize)]
pub struct Answer(Results);

/// What a search has found so far, to be serialised.
#[derive(Debug, Serialize)]
pub struct Progress<'a>(pub(super) Stage<'a>);

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Stage<'a> {
    Iteration(&'a Report),
    Move(ReviewProgress<'a>),
    Game(CoachProgress),
    Row(FourthMovesProgress<'a>),
}

impl Request {
    /// Whether it searches. The other methods need no weights, and a stop does not end them.
    pub fn is_search(&self) -> bool {
        use Params::{Analyse, Attempt, Coach, FourthMoves, Play, Review, Solve};
        matches!(
            self.0,
            Analyse(_) | Play(_) | Solve(_) | Attempt(_) | Review(_) | Coach(_) | FourthMoves(_)
        )
    }

    /// The game and size whose weights its search needs.
    pub fn variant(&self) -> Option<Variant> {
        match &self.0 {
            Params::Analyse(params) => params.game().variant().ok(),
            Params::Play(params) => params.game().variant().ok(),
            Params::Solve(params) => params.game().variant().ok(),
            Params::Attempt(params) => params.game().variant().ok(),
            Params::Review(params) => params.variant(),
            Params::Coach(params) => params.variant(),
            Params::FourthMoves(params) => params.game().variant().ok(),
            _ => None,
        }
    }

    /// The position that a `position` request is about, for a binding that keeps a board itself.
    pub fn replay(params: &str) -> Result<Position> {
        Ok(parse_params::<PositionRequest>(params)?.game().replay()?.position)
    }

    /// Whether it is a search that is meant to go on until it is stopped.
    pub fn is_endless(&self) -> bool {
        match &self.0 {
            Params::Analyse(params) => params.limits().is_endless(),
            Params::Play(params) => params.limits().is_endless(),
            Params::Solve(params) => params.is_endless(),
            Params::Attempt(params) => params.limits().is_endless(),
            Params::Review(params) => params.limits().is_endless(),
            Params::Coach(params) => params.limits().is_endless(),
            Params::FourthMoves(params) => params.limits().is_endless(),
            _ => false,
        }
    }
}

fn unknown_method(name: &str) -> RequestError {
    let name = String::from_iter(name.chars().take(24));
    let methods = Request::METHODS.join(", ");
    RequestError::new(ErrorKind::Method, format!("{name:?} is no method; there are {methods}"))
}

/// Reads a JSON object, with an error that names the field at fault.
pub fn parse_params<T: DeserializeOwned>(params: &str) -> Result<T> {
    // Serde would take a list as the fields in their order.
    if !params.trim_start().starts_with('{') {
        return Err(RequestError::new(ErrorKind::Params, "the params must be an object"));
    }
    let refusal = |error: &serde_json::Error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string();
        String::from_iter(cause.trim_end_matches(&place).chars().take(LONGEST_MESSAGE))
    };
    let mut json = serde_json::Deserializer::from_str(params);
    let parsed = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let cause = refusal(error.inner());
        let missing = cause.strip_prefix("missing field `").and_then(|it| it.strip_suffix('`'));
        match (error.path().iter().next(), missing) {
            (None, Some(field)) => RequestError::whole(field, &cause),
            (None, None) => RequestError::new(ErrorKind::Params, cause),
            (Some(_), _) => {
                let path = error.path().to_string();
                RequestError::field(String::from_iter(path.chars().take(LONGEST_MESSAGE)), cause)
            }
        }
    })?;
    json.end().map_err(|error| RequestError::new(ErrorKind::Params, refusal(&error)))?;
    Ok(parsed)
}
