//! Large blocks of zeroed memory: pages from the operating system, or on WebAssembly the heap.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

/// One cache line of words that threads share. All zero means empty.
#[derive(Debug, Default)]
#[repr(C, align(64))]
pub struct CacheLine(pub [AtomicU64; 8]);

#[cfg(not(target_family = "wasm"))]
type Block = memmap2::MmapRaw;
#[cfg(target_family = "wasm")]
type Block = Vec<CacheLine>;

/// Zeroed cache lines. Where they are mapped, they cost nothing until they are touched.
#[derive(Debug)]
pub struct Memory(Block);

impl Memory {
    /// `bytes` is a whole number of cache lines.
    #[cfg(not(target_family = "wasm"))]
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let pages = memmap2::MmapMut::map_anon(bytes)?;
        // Random probes miss the TLB on small pages. It is only advice, so a refusal is fine.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages.into()))
    }

    #[cfg(target_family = "wasm")]
    pub fn zeroed(bytes: usize) -> io::Result<Self> {
        let mut lines = Vec::new();
        lines.try_reserve_exact(bytes / size_of::<CacheLine>())?;
        lines.resize_with(bytes / size_of::<CacheLine>(), CacheLine::default);
        Ok(Self(lines))
    }

    #[inline(always)]
    pub fn start(&self) -> *const CacheLine {
        self.0.as_ptr().cast()
    }
}

/// Collects a table of several MiB that is read at random. On Linux it asks for huge pages, which
/// are quicker to fill and spare the TLB.
pub fn large_table<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut table = Vec::<T>::with_capacity(items.len());
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = table.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        if let Some(length) = size_of_val(table.spare_capacity_mut()).checked_sub(skipped) {
            let length = length / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range lies in the table's own allocation, and advice changes no byte.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    table.extend(items);
    table
}
