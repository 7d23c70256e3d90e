//! Compiling plain loops for the widest vectors that most processors have.

/// Runs `work` with AVX2 where there is that, and else with SSE2 or NEON. All give the same result.
/// `work` must be `#[inline(always)]`, as must what it calls.
#[inline(always)]
pub fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn compiled_for_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has AVX2.
        #[allow(unsafe_code)]
        return unsafe { compiled_for_avx2(work) };
    }
    work()
}
