//! The wait for the first pattern, and the cost of waiting.

use crate::bench::{self, Bench, PROGRAM, verdict};
use crate::desktop::{Desktop, time_of};
use std::thread::sleep;
use std::time::Duration;

const LAUNCHES: usize = 21;
const FOLDER: &str = ".config/lifescreen/patterns";

pub fn table(bench: &Bench) {
    let print_row = |title: &str, flags: &str| {
        let [median, worst] = median_and_worst_wait(bench, flags);
        println!(
            "Launch to first pattern with {title}: median {median:.0} ms, worst {worst:.0} ms (under 100 {})",
            verdict(worst < 100.0)
        );
    };
    print_row("the built-in patterns", "");
    bench.write_zipped_library(&format!("{FOLDER}/all.zip"), 8_000);
    print_row("a zip of 8,000 in the folder", "");
    print_row("that zip alone", "--no-builtin");
    _ = std::fs::remove_dir_all(bench.path(FOLDER));
    bench.write_library(FOLDER, 5_000);
    print_row("a folder of 5,000", "");
    print_cost_of_waiting(bench);
}

/// In milliseconds.
pub fn median_and_worst_wait(bench: &Bench, flags: &str) -> [f64; 2] {
    let launch = |seed: usize| wait_for_first_pattern(bench, &format!("--seed {seed} {flags}"));
    let mut waits: Vec<Duration> = (0..LAUNCHES).map(launch).collect();
    waits.sort_unstable();
    [LAUNCHES / 2, LAUNCHES - 1].map(|index| waits[index].as_secs_f64() * 1e3)
}

fn wait_for_first_pattern(bench: &Bench, flags: &str) -> Duration {
    let desktop = Desktop::start(bench, "1920x1080", PROGRAM, &format!("run {flags}"));
    // A stand-in is not the pattern that was asked for.
    let has_drawn = || {
        let Some(start) = desktop.scenes().first().map(time_of) else { return false };
        desktop.events("frame").iter().any(|frame| time_of(frame) >= start && frame["painted"] != 0)
    };
    while !has_drawn() {
        assert!(desktop.launched.elapsed() < Duration::from_secs(30), "the saver draws nothing");
        sleep(Duration::from_millis(1));
    }
    desktop.launched.elapsed()
}

fn print_cost_of_waiting(bench: &Bench) {
    const WATCHED: Duration = Duration::from_secs(15);
    bench::write(&bench.path("block.rle"), "2o$2o!");
    let still = Desktop::start(bench, "1920x1080", PROGRAM, "run --pattern block.rle --no-caption");
    let launcher = Desktop::start(bench, "640x360", PROGRAM, "watch --idle 25");
    sleep(Duration::from_secs(2));
    let wakes = || launcher.program.wake_ups();
    let (time_before, wakes_before) = (still.program.cpu_time(), wakes());
    sleep(WATCHED);
    let load = 100.0 * (still.program.cpu_time() - time_before).div_duration_f64(WATCHED);
    still.prove_lit();
    println!("A still life: {load:.3}% of a core (under 0.2 {})", verdict(load < 0.2));
    let (memory, wakes) = (launcher.program.peak_mebibytes(), wakes() - wakes_before);
    // Its wait was real if the saver then comes.
    sleep(Duration::from_secs(9));
    launcher.prove_lit();
    println!(
        "The waiting launcher: {memory:.1} MiB, {wakes} wake-ups in 15 s (under one a second {})",
        verdict(wakes < 15)
    );
}
