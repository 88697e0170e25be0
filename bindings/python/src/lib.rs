//! `flipfive._native`: what the Python package needs of the library. Requests and results pass as JSON.

mod book;
mod position;
mod responder;
mod worker;

use std::fmt::Display;
use std::path::PathBuf;

use flipfive::requests::{ErrorKind, RequestError};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

#[cfg(all(feature = "wheel", panic = "abort"))]
compile_error!("a panic would abort the interpreter; build with the settings in pyproject.toml");

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn request_error(error: RequestError) -> PyErr {
    match error.kind {
        ErrorKind::Method | ErrorKind::Params => value_error(error),
        ErrorKind::Failed => PyRuntimeError::new_err(error.message),
    }
}

fn to_json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// Writes a file so that a crash leaves all of the old one or all of the new.
#[pyfunction]
fn replace_file(py: Python<'_>, path: PathBuf, data: &[u8]) -> PyResult<()> {
    let written = py.detach(|| flipfive::replace_file(&path, data));
    written.map_err(|error| PyOSError::new_err(format!("{error:#}")))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::book::Book;
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::replace_file;
    #[pymodule_export]
    use super::responder::Responder;
}
