//! The requests that `flipfive json`, Python and JavaScript share, and the code that answers them.
//!
//! A request carries its own position and limits, so its answer does not depend on those before it.
//! `protocol.md` describes each method, and `schema.json` beside this file has every field.
//!
//! ```
//! use flipfive::Stop;
//! use flipfive::requests::{Request, Responder};
//!
//! let params = r#"{"game": "renju", "moves": "h8h9", "nodes": 1000, "lines": 3}"#;
//! let request = Request::parse("analyse", params)?;
//! let answer = Responder::default().answer(&request, &Stop::default(), &|_| ())?;
//! assert_eq!(serde_json::to_value(answer)?["lines"].as_array().map(Vec::len), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyse;
mod coach;
mod collections;
mod diagram;
mod error;
mod fields;
mod fourth_moves;
mod game;
mod info;
mod method;
mod opening_state;
mod position;
mod records;
mod responder;
mod review;
#[cfg(test)]
mod schema;
mod solve;
#[cfg(test)]
mod tests;

pub use error::{ErrorKind, RequestError};
pub(crate) use method::parse_params;
pub use method::{Answer, Progress, Request};
pub use responder::Responder;

pub use crate::position::Setup;
pub use crate::records::{
    Claim, Label, Marker, MarkerShape, Property, Quality, Tree, TreeClock, TreeError, TreeHeader,
    TreeNode,
};
