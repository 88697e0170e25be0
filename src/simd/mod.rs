//! Instruction sets as types, so that a search is compiled once for each and chosen once.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod isa;
mod portable;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use isa::Isa;
pub use portable::Portable;

/// The instruction set that searches use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Simd {
    /// The fastest that this CPU runs.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// The fastest, to test against the portable code; `None`, with a notice, if there is no other.
    #[cfg(test)]
    pub fn vector_or_skip() -> Option<Self> {
        use std::io::Write;
        let vector = Some(Self::best()).filter(|&simd| simd != Self::Portable);
        if vector.is_none() {
            let test = std::thread::current().name().unwrap_or_default().to_owned();
            // The test runner would hide `eprintln!`.
            writeln!(std::io::stderr(), "skipped {test}: this CPU has no vector path").unwrap();
        }
        vector
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}

/// Evaluates `$body` with `$isa` bound to the instruction set that `$simd` names.
macro_rules! with_isa {
    ($simd:expr, $isa:ident => $body:expr) => {
        match $simd {
            $crate::simd::Simd::Portable => {
                let $isa = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Simd::Avx2($isa) => $body,
        }
    };
}
pub(crate) use with_isa;
