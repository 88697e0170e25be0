//! What answers requests.

use super::collections::Collections;
use super::error::Result;
use super::method::{Answer, Params, Progress, Request, Stage};
use crate::engine::Searcher;
use crate::search::Stop;
use crate::types::Report;

/// Answers requests, one at a time.
///
/// Its searcher decides the weights, the book, the threads and the size of the table. Each request
/// brings its own limits, level and seed, and starts from an empty table. All that it keeps from one
/// request for another is the games of `collect`.
#[derive(Debug, Default)]
pub struct Responder {
    searcher: Searcher,
    collections: Collections,
}

impl Responder {
    /// A responder that searches with `searcher`.
    pub fn new(searcher: Searcher) -> Self {
        Self { searcher, collections: Collections::default() }
    }

    /// Its searcher, to give it weights, a book, threads or memory.
    pub fn searcher_mut(&mut self) -> &mut Searcher {
        &mut self.searcher
    }

    /// Answers a request. Raising `stop` makes a search answer with what it has, and `progress` is
    /// called only if the request asks for that.
    pub fn answer(
        &mut self,
        request: &Request,
        stop: &Stop,
        progress: &(dyn Fn(&Progress) + Sync),
    ) -> Result<Answer> {
        let searcher = &mut self.searcher;
        searcher.clear_table();
        let on_iteration = |report: &Report| progress(&Progress(Stage::Iteration(report)));
        Ok(match &request.0 {
            Params::Info(params) => params.answer().into(),
            Params::Position(params) => params.answer()?.into(),
            Params::Analyse(params) => params.answer(searcher, stop, &on_iteration)?.into(),
            Params::Play(params) => params.answer(searcher, stop)?.into(),
            Params::Solve(params) => params.answer(searcher, stop, &on_iteration)?.into(),
            Params::Attempt(params) => params.answer(searcher, stop)?.into(),
            Params::Review(params) => {
                params.answer(searcher, stop, &|it| progress(&Progress(Stage::Move(it))))?.into()
            }
            Params::Coach(params) => {
                params.answer(searcher, stop, &|it| progress(&Progress(Stage::Game(it))))?.into()
            }
            Params::FourthMoves(params) => {
                params.answer(searcher, stop, &|it| progress(&Progress(Stage::Row(it))))?.into()
            }
            Params::Read(params) => params.answer()?.into(),
            Params::Diagram(params) => params.answer()?.into(),
            Params::Collect(params) => params.answer(&mut self.collections)?.into(),
            Params::Explore(params) => params.answer(&self.collections)?.into(),
            Params::Forget(params) => params.answer(&mut self.collections)?.into(),
            Params::Write(params) => params.answer()?.into(),
        })
    }
}
