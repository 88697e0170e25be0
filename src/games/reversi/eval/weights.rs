//! Which model a board size uses: the embedded one, or one from a file.

use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use super::model::Model;
use super::sizes::Evaluated;
use crate::games::{WeightFile, WeightsError};

/// The weights of one size. The default is the embedded set, unpacked on first use.
#[derive(Clone)]
pub struct Weights<G>(Option<Arc<Model>>, PhantomData<G>);

impl<G: Evaluated> Weights<G> {
    pub fn from_file(file: &WeightFile) -> Result<Self, WeightsError> {
        Model::from_file::<G>(file).map(Self::from)
    }

    pub fn model(&self) -> &Model {
        static BY_SIZE: [OnceLock<Model>; 11] = [const { OnceLock::new() }; _];
        let unpack = || {
            let model =
                WeightFile::unpack(G::embedded()).and_then(|file| Model::from_file::<G>(&file));
            model.expect("the embedded weights are valid")
        };
        self.0.as_deref().unwrap_or_else(|| BY_SIZE[G::SIZE].get_or_init(unpack))
    }
}

impl<G> Default for Weights<G> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<G> From<Model> for Weights<G> {
    fn from(model: Model) -> Self {
        Self(Some(Arc::new(model)), PhantomData)
    }
}

impl<G> fmt::Debug for Weights<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_some() { "loaded weights" } else { "embedded weights" })
    }
}
