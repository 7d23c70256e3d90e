#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    lifescreen_fuzz::read_and_write("!\n5k@!\n", input);
});
