//! What all the rest uses: jobs on other threads, problems, text and time.

pub mod job;
pub mod problem;
pub mod simd;
#[cfg(test)]
pub mod testing;
pub mod text;
pub mod time;
