#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    lifescreen_fuzz::load_settings(input);
});
