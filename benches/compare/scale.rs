//! What ten times the input costs.

use crate::bench::{Bench, PROGRAM, soup, verdict};
use crate::process::Process;
use std::time::Duration;

const RUNS: usize = 5;

/// The best CPU time, and the peak of memory in MiB. The last line printed must start with `proof`.
fn cost(bench: &Bench, (arguments, proof): (&str, &str)) -> (Duration, f64) {
    let (mut time, mut memory) = (Duration::MAX, 0.0_f64);
    for _ in 0..RUNS {
        let run = Process::measure(&mut bench.command(PROGRAM, arguments));
        let last_line = run.output.lines().last().unwrap_or_default();
        assert!(last_line.starts_with(proof), "{arguments} ends with {last_line:?}, not {proof:?}");
        time = time.min(run.cpu_time);
        memory = memory.max(run.peak_mebibytes);
    }
    (time, memory)
}

pub fn table(bench: &Bench) {
    bench.write_rle("small", &soup(1_280, 640, 1), "B3/S23");
    bench.write_rle("large", &soup(4_000, 2_048, 1), "B3/S23");
    bench.write_library("few", 1_000);
    bench.write_library("many", 10_000);
    let [small_population, large_population] = ["small", "large"]
        .map(|name| bench.gollys_population(&format!("-i 1000 -m 1000 {name}.rle")));

    println!("| Ten times the input | Time | Memory | Target |\n|---|---|---|---|");
    for (title, small, large, target) in [
        (
            "A soup's area, read and stepped 1,000 times",
            ("step small.rle -n 1000 --format population", &*small_population),
            ("step large.rle -n 1000 --format population", &*large_population),
            12.0,
        ),
        (
            "The ecosystem's area, for 1,000 cycles",
            ("simulate ecosystem -n 1000 --seed 2 --size 96x54", "1000,"),
            ("simulate ecosystem -n 1000 --seed 2 --size 304x171", "1000,"),
            13.0,
        ),
        (
            "The library, from 1,000 files to 10,000",
            ("patterns check few", "1000 sound"),
            ("patterns check many", "10000 sound"),
            12.0,
        ),
    ] {
        let (small, large) = (cost(bench, small), cost(bench, large));
        let (time, memory) = (large.0.div_duration_f64(small.0), large.1 / small.1);
        println!(
            "| {title} | {time:.1}× | {memory:.1}× | {target}× {} |",
            verdict(time.max(memory) <= target)
        );
    }
}

/// How the default laws fare.
pub fn ecosystem(bench: &Bench) {
    let mut tally = [0; 3];
    for seed in 1..=100 {
        let census = bench.output(PROGRAM, &format!("simulate ecosystem -n 2000 --seed {seed}"));
        let rows: Vec<Vec<&str>> =
            census.lines().skip(1).map(|line| line.split(',').collect()).collect();
        let has_by =
            |column: usize, cycle: usize| rows.iter().take(cycle + 1).any(|row| row[column] != "0");
        let outcomes =
            [has_by(2, 300), has_by(3, 600), rows.get(2_000).is_some_and(|row| row[4] != "0")];
        tally.iter_mut().zip(outcomes).for_each(|(count, outcome)| *count += u32::from(outcome));
    }
    let [herbivores, carnivores, alive] = tally;
    let verdict = verdict(herbivores >= 95 && carnivores >= 75 && alive >= 75);
    println!(
        "Of 100 ecosystems, {herbivores} have herbivores by cycle 300, {carnivores} carnivores by 600, and {alive} live at 2,000 (95, 75 and 75 {verdict})"
    );
}

/// The whole command, which plans the gliders and prints them.
pub fn writing(bench: &Bench) {
    const TEXT: &str = "Back at two, with sandwiches for all! Meanwhile, please mind the gliders: they are busy, and they do not like to be late.";
    for (characters, target) in [(12, 1.0), (40, 1.0), (120, 5.0)] {
        let arguments = format!("write --format life106 '{}'", &TEXT[..characters]);
        let (time, memory) = cost(bench, (&arguments, ""));
        let gliders = (bench.output(PROGRAM, &arguments).lines().count() - 1) / 5;
        let seconds = time.as_secs_f64();
        println!(
            "A text of {characters} characters, {gliders} gliders: planned in {seconds:.3} s and {memory:.0} MiB (within {target} s {})",
            verdict(seconds <= target && gliders > 20 * characters)
        );
    }
}

/// Against listing the same files with no query.
pub fn search(bench: &Bench) {
    const QUERY: &str = "patterns list methuselah";
    bench.write_library(".config/lifescreen/patterns", 5_000);
    let first = Process::measure(&mut bench.command(PROGRAM, QUERY));
    assert!(first.output.lines().count() > 4_000, "most soups are methuselahs");
    let [(later, _), (plain, _)] =
        [QUERY, "patterns list"].map(|arguments| cost(bench, (arguments, "")));
    println!(
        "A search of 5,000 soups: {:.1} s of CPU time at first, then {:.2} s (within 0.5 {}); with no query: {:.2} s",
        first.cpu_time.as_secs_f64(),
        later.as_secs_f64(),
        verdict(later.as_secs_f64() <= 0.5),
        plain.as_secs_f64()
    );
}
