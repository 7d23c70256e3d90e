//! Running code with the widest vectors that the processor has, and fetching its data early.

use fearless_simd::Level;

/// Runs an expression with `simd` standing for the best instructions. All give the same result. What
/// it calls must be `#[inline(always)]`, to be compiled for them.
macro_rules! with_vectors {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!($crate::base::simd::level(), $simd => $work)
    };
}
pub(crate) use with_vectors;

#[cfg(not(test))]
#[inline(always)]
pub fn level() -> Level {
    Level::new()
}

#[cfg(test)]
thread_local! {
    /// So that a test can try those of older processors.
    pub static LEVEL: std::cell::Cell<Level> = Level::new().into();
}

#[cfg(test)]
pub fn level() -> Level {
    LEVEL.get()
}

/// The best that this processor has, and those before it.
#[cfg(test)]
pub fn all_levels() -> Vec<Level> {
    let levels = [
        Some(Level::new()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    levels.into_iter().flatten().collect()
}

/// Asks for the memory of one item ahead of its use. An index past the end does no harm.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address: *const i8 = items.as_ptr().wrapping_add(index).cast();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is only a hint, which reads nothing and takes any address.
    #[allow(unsafe_code)]
    unsafe {
        std::arch::x86_64::_mm_prefetch(address, std::arch::x86_64::_MM_HINT_T1);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
