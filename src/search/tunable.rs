//! The numbers of a search, declared so that a tuner can vary them.
//!
//! A search reads them from a struct that it is handed, so two sets can play each other in one
//! process, and nothing is global.

/// Declares `Parameters`, with `DEFAULT`, from lines of `name: type = default, in range, by step;`.
///
/// The step is a change that should just show in the results of games.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr,
        in $least:literal..=$most:literal, by $step:literal;)*) => {
        /// The numbers that a tuner can vary.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Parameters {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Parameters {
            pub const DEFAULT: Self = Self { $($name: $default,)* };
        }
    };
}
pub(crate) use parameters;
