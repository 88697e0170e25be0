//! Instruction sets as types, so that a search is compiled once for each and chosen once.
#![allow(unsafe_code)]

/// An instruction set. Holding a value proves that this CPU runs it.
pub trait Isa: Copy + Send + Sync {
    /// Runs `body` as a function of its own, compiled for this instruction set.
    ///
    /// Only code inlined into `body` gains, so mark the closure and the small functions under it
    /// `#[inline(always)]`. A recursive function wraps its whole body in this.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Plain Rust, for any CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Isa for Portable {
    #[inline(never)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Isa for Avx2 {
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: only `detect` makes an `Avx2`, after it has found each of these features.
        unsafe { with_features(body) }
    }
}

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
            $crate::search::Simd::Portable => {
                let $isa = $crate::search::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::search::Simd::Avx2($isa) => $body,
        }
    };
}
pub(crate) use with_isa;
