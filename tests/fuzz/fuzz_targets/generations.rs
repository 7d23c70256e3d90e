#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    lifescreen_fuzz::read_and_write("x = 3, y = 3, rule = /2/256\n", input);
    lifescreen_fuzz::spell_rule(input);
});
