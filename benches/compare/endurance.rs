//! Whether memory grows: over a day on the show's own clock, and over twenty real minutes.

use crate::bench::{self, Bench, PROGRAM, Process, verdict};
use crate::desktop::{Desktop, events};
use std::collections::BTreeSet;
use std::thread::sleep;
use std::time::Duration;

fn report(title: &str, early: f64, late: f64) {
    println!(
        "{title}: {early:.1} MiB, then {late:.1} MiB (within 10% {})",
        verdict(late <= early * 1.1)
    );
}

/// Peaks are compared, as what is resident at one moment depends on that moment's scene.
pub fn run(bench: &Bench) {
    // The soups take each of their rules in turn, which are of all three families.
    let themes = Vec::from_iter(bench::themes());
    let everything = format!("--world all --seed 1 --theme {}", themes.join(" --theme "));
    let arguments = format!("run {everything} --seconds 0.2 --stats stats.jsonl");
    let mut desktop = Desktop::start(bench, "1920x1080", PROGRAM, &arguments);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let peak = |seconds: u32| {
                Process::measure(&mut bench.command(
                    PROGRAM,
                    &format!("render {everything} --size 320x180 --at {seconds} -o frame.png"),
                ))
                .1
            };
            // Three hours are two rounds of the library, so both spans have the largest giant.
            report("Three hours and a day on the show's clock", peak(10_800), peak(86_400));
        });
        sleep(Duration::from_secs(120));
        let early = desktop.program.peak_mebibytes();
        sleep(Duration::from_secs(18 * 60));
        assert!(matches!(desktop.program.0.try_wait(), Ok(None)), "the saver has ended");
        report(
            "Two minutes and twenty, at five scenes a second",
            early,
            desktop.program.peak_mebibytes(),
        );
    });
    print_what_played(bench);
}

fn print_what_played(bench: &Bench) {
    let scenes = events(bench, "scene");
    let different =
        |key: &str| BTreeSet::from_iter(scenes.iter().map(|scene| scene[key].as_str())).len();
    let soups = scenes.iter().filter(|scene| scene["name"] == "Soup").count();
    println!(
        "That was {} scenes of {} names in {} themes, and {soups} of them were soups",
        scenes.len(),
        different("name"),
        different("theme")
    );
}
