//! Asking for memory before it is needed.
#![allow(unsafe_code)]

/// Starts to load the cache line that `value` begins in, on the CPUs that can.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let _address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every ARM64 CPU has the instruction, and it changes nothing that a program sees.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) _address,
            options(nostack, readonly, preserves_flags),
        );
    }
}
