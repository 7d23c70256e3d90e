#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    lifescreen_fuzz::read_archive(input);
});
