//! Why a request was not answered.

use std::fmt::Display;

use serde::Serialize;

use crate::engine::EngineError;
use crate::records::TreeError;

pub type Result<T> = std::result::Result<T, RequestError>;

/// Why a request was not answered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct RequestError {
    /// Whose fault it is.
    pub kind: ErrorKind,
    /// The cause, for a person to read.
    pub message: String,
    /// The field at fault, such as `moves[3]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The number of the move at fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_number: Option<usize>,
}

/// What kind of fault kept a request from being answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    /// There is no such method.
    Method,
    /// A field, a move or a file is bad.
    Params,
    /// The request is good, and the engine could not do it.
    Failed,
}

impl RequestError {
    pub(super) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), field: None, move_number: None }
    }

    /// A fault of `field`, which the message then names.
    pub(super) fn field(field: impl Display, cause: impl Display) -> Self {
        Self::whole(&field, format_args!("{field}: {cause}"))
    }

    /// A fault of `field`, with a message that is whole as it is.
    pub(super) fn whole(field: impl Display, message: impl Display) -> Self {
        Self { field: Some(field.to_string()), ..Self::new(ErrorKind::Params, message) }
    }

    /// A fault of the tree in `field`.
    pub(super) fn tree(field: impl Display, error: TreeError) -> Self {
        Self::field(format_args!("{field}.{}", error.field), error.cause)
    }
}

impl From<EngineError> for RequestError {
    fn from(error: EngineError) -> Self {
        Self::new(ErrorKind::Failed, error)
    }
}
