//! Keeping the waiting launcher small.

/// Lets go of the program's code and constants. The launcher is the whole program, and each piece
/// of work touches megabytes that its wait never needs. What it does need is mapped again from the
/// file.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn release_program_pages() {
    unsafe extern "C" {
        /// The linker puts these at the start of the program and at the end of its code.
        static __executable_start: u8;
        static etext: u8;
    }
    let start = &raw const __executable_start;
    let length = (&raw const etext).addr() - start.addr();
    let whole_pages = length - length % rustix::param::page_size();
    // SAFETY: these pages are never written, so they come back from the file as they were.
    _ = unsafe {
        rustix::mm::madvise(start.cast_mut().cast(), whole_pages, rustix::mm::Advice::LinuxDontNeed)
    };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn release_program_pages() {}
