//! Instruction sets as types, so that a search is compiled once for each and chosen once.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod isa;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod prefetch;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

pub use isa::Isa;
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
pub use prefetch::prefetch;
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// The instruction set that searches use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// A page would have to download a second copy of each search for it.
    #[cfg(not(target_feature = "simd128"))]
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_feature = "simd128")]
    Simd128(Simd128),
}

/// Evaluates `$body` with `$isa` bound to the instruction set that `$simd` names.
macro_rules! with_isa {
    ($simd:expr, $isa:ident => $body:expr) => {
        match $simd {
            #[cfg(not(target_feature = "simd128"))]
            $crate::simd::Simd::Portable($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Simd::Avx2($isa) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Simd::Avx512($isa) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Simd::Neon($isa) => $body,
            #[cfg(target_feature = "simd128")]
            $crate::simd::Simd::Simd128($isa) => $body,
        }
    };
}
pub(crate) use with_isa;

impl Simd {
    /// The sets in this build, slowest first. Those that this CPU lacks are `None`.
    fn built() -> impl Iterator<Item = Option<Self>> {
        [
            #[cfg(not(target_feature = "simd128"))]
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon(Neon)),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128(Simd128)),
        ]
        .into_iter()
    }

    /// The sets that this CPU runs, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::built().flatten()
    }

    /// The fastest that this CPU runs.
    pub fn best() -> Self {
        Self::available().last().expect("every build has a set that needs no detection")
    }

    /// [`Self::available`], with a notice if this CPU lacks any.
    #[cfg(test)]
    pub fn to_test() -> Vec<Self> {
        use std::io::Write;
        if Self::built().any(|simd| simd.is_none()) {
            let test = std::thread::current().name().unwrap_or_default().to_owned();
            let best = Self::best().name();
            // The test runner would hide `eprintln!`.
            writeln!(std::io::stderr(), "skipped {test} for the sets beyond {best}").unwrap();
        }
        Self::available().collect()
    }

    pub const fn name(self) -> &'static str {
        const fn name_of<I: Isa>(_: I) -> &'static str {
            I::NAME
        }
        with_isa!(self, isa => name_of(isa))
    }
}
