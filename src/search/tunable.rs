//! A search's parameters, declared so that a tuner can vary them.
//!
//! A search reads them from a struct that it is handed, so two sets can play each other in one
//! process, and nothing is global.

/// One number that a tuner can vary.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tunable {
    pub name: &'static str,
    pub default: f64,
    pub least: f64,
    pub most: f64,
    /// A change that should just show in the results of games.
    pub step: f64,
    pub is_whole: bool,
}

/// Declares `Parameters` from lines of `name: type = default, in range, by step;`.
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

            pub const TUNABLES: &[$crate::search::Tunable] = &[$($crate::search::Tunable {
                name: stringify!($name),
                default: $default as f64,
                least: $least as f64,
                most: $most as f64,
                step: $step as f64,
                is_whole: 0.5 as $type as f64 == 0.0,
            },)*];

            /// From a value for each of [`Self::TUNABLES`].
            pub fn from_values(values: &[f64]) -> Self {
                let mut values = values.iter();
                Self { $($name: values.next().map_or($default, |&value| value as $type),)* }
            }
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self::DEFAULT
            }
        }
    };
}
pub(crate) use parameters;
