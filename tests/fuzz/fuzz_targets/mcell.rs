#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    lifescreen_fuzz::read_and_write("#MCell\n#RULE 345/2/40\n#L ", input);
});
