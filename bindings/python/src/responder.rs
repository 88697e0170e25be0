//! The engine.

use flipfive::requests::{self, Request};
use flipfive::{Searcher, Setting, Weights};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::book::Book;
use crate::worker::{Shared, Watchers, run};
use crate::{request_error, to_json, value_error};

/// Answers requests.
#[pyclass(frozen, module = "flipfive._native")]
pub struct Responder(pub Shared<requests::Responder>);

/// Sets options, each of which is a name and a value as the flags write them.
pub fn set_options(searcher: &mut Searcher, options: &[(String, String)]) -> PyResult<()> {
    options.iter().try_for_each(|(name, value)| {
        let setting = Setting::parse(name, value).map_err(value_error)?;
        searcher.set(setting).map_err(|error| PyMemoryError::new_err(error.to_string()))
    })
}

#[pymethods]
impl Responder {
    #[new]
    fn new(
        options: Vec<(String, String)>,
        weight_files: Vec<Vec<u8>>,
        book: Option<&Book>,
    ) -> PyResult<Self> {
        let mut searcher = Searcher::default();
        set_options(&mut searcher, &options)?;
        let mut weights = Weights::default();
        weight_files.iter().try_for_each(|bytes| weights.load(bytes)).map_err(value_error)?;
        searcher.set_weights(weights);
        if let Some(book) = book {
            searcher.set_book(book.positions.clone());
        }
        Ok(Self(Shared::new(requests::Responder::new(searcher))))
    }

    fn answer<'py>(
        &self,
        py: Python<'py>,
        method: String,
        params: String,
        progress: Option<Bound<'py, PyAny>>,
        should_stop: Option<Bound<'py, PyAny>>,
    ) -> PyResult<String> {
        let responder = self.0.clone();
        run(py, &Watchers { progress, should_stop }, move |stop, report| {
            let request = Request::parse(&method, &params).map_err(request_error)?;
            let progress =
                |progress: &requests::Progress| to_json(progress).into_iter().for_each(report);
            to_json(
                &responder
                    .with(|it| it.answer(&request, stop, &progress).map_err(request_error))?,
            )
        })
    }
}
