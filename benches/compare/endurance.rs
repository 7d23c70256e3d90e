//! Whether memory grows. The rule is fixed: the same scenes, early and late, within a tenth.

use crate::bench::{self, Bench, PROGRAM, verdict};
use crate::desktop::{Desktop, time_of};
use crate::process::Process;
use serde_json::Value;
use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::Duration;

const MOST_GROWTH: f64 = 1.1;
const DAY: u64 = 86_400;
const REAL_TIME: Duration = Duration::from_secs(20 * 60);
/// The second and the last of so many parts of the real time are compared. In the first, code and
/// files are still being read.
const PARTS: f64 = 10.0;

fn report(title: &str, early: f64, late: f64) {
    let verdict = verdict(late <= early * MOST_GROWTH);
    println!("{title}: {early:.1} MiB, then {late:.1} MiB (within 10% {verdict})");
}

pub fn run(bench: &Bench) {
    let themes = Vec::from_iter(bench::themes());
    let everything = format!("--world all --seed 1 --theme {}", themes.join(" --theme "));
    std::thread::scope(|scope| {
        scope.spawn(|| simulated_day(bench, &everything));
        scope.spawn(|| playlist(&Bench::new()));
        real_minutes(bench, &everything);
    });
}

/// With every pattern asked for by name, each plays once in a round, giants too.
fn simulated_day(bench: &Bench, everything: &str) {
    let listed: Vec<Value> =
        serde_json::from_str(&bench.output(PROGRAM, "patterns list --json")).expect("a list");
    let names = listed.iter().map(|pattern| pattern["name"].as_str().expect("a name"));
    let only = shell_words::join(names.flat_map(|name| ["--only", name]));
    // A pattern has twenty seconds, and the other worlds a quarter of all the time.
    let round = listed.len() as u64 * 20 * 4 / 3;
    let [early, late] = [round, DAY].map(|seconds| {
        let arguments =
            format!("render {everything} {only} --size 320x180 --at {seconds} -o a.png");
        Process::measure(&mut bench.command(PROGRAM, &arguments))
    });
    let work = late.cpu_time.div_duration_f64(early.cpu_time);
    assert!(
        work > (DAY / round) as f64 / 2.0,
        "the day took only {work:.1} times one round's work"
    );
    let title = "The peak of one round of the library, and of a day on the show's clock";
    report(title, early.peak_mebibytes, late.peak_mebibytes);
}

fn real_minutes(bench: &Bench, everything: &str) {
    let arguments = format!("run {everything} --seconds 0.2");
    let desktop = Desktop::start(bench, "1920x1080", PROGRAM, &arguments);
    let mut samples: Vec<(f64, f64)> = Vec::new();
    while desktop.launched.elapsed() < REAL_TIME {
        let seconds = desktop.launched.elapsed().as_secs_f64();
        samples.push((seconds, desktop.program.resident_mebibytes()));
        sleep(Duration::from_millis(50));
    }
    desktop.prove_lit();
    let scenes = desktop.scenes();
    let [early, late] = [1.0, PARTS - 1.0].map(|part| {
        let [start, end] = [part, part + 1.0].map(|at| REAL_TIME.as_secs_f64() * at / PARTS);
        let in_part = scenes.iter().filter(|scene| (start..end).contains(&time_of(scene)));
        let memory_in = |scene: &Value| {
            let sample = samples.partition_point(|&(time, _)| time < time_of(scene) + 0.1);
            Some((scene["name"].to_string(), samples.get(sample)?.1))
        };
        in_part.filter_map(memory_in).collect::<BTreeMap<String, f64>>()
    });
    let both: Vec<&String> = early.keys().filter(|name| late.contains_key(*name)).collect();
    assert!(both.len() >= 100, "only {} patterns played both early and late", both.len());
    let [early, late] = [&early, &late]
        .map(|memory| both.iter().map(|name| memory[*name]).sum::<f64>() / both.len() as f64);
    let title = format!(
        "The mean over the same {} patterns, early and late among {} scenes in twenty minutes",
        both.len(),
        scenes.len()
    );
    report(&title, early, late);
}

/// Whole scenes with all that gliders do. Its second pass is compared with its last.
fn playlist(bench: &Bench) {
    const PLAYLIST: &str = "finale = true
        [[scene]]\npattern = 'Pulsar'
        [[scene]]\nwrite = 'Back at 2'
        [[scene]]\npattern = 'Gosper Glider Gun'
        [[scene]]\nworld = 'clock'\nseconds = 60";
    const PASS: Duration = Duration::from_secs(120);
    const SAMPLES: u32 = 120;
    bench::write(&bench.path("gliders.toml"), PLAYLIST);
    let desktop =
        Desktop::start(bench, "1920x1080", PROGRAM, "run --seed 1 --playlist gliders.toml");
    let sample = |_| {
        sleep(PASS / SAMPLES);
        desktop.program.resident_mebibytes()
    };
    let passes = REAL_TIME.div_duration_f64(PASS) as usize;
    let mean_of_pass = |_| (0..SAMPLES).map(sample).sum::<f64>() / f64::from(SAMPLES);
    let means = Vec::from_iter((0..passes).map(mean_of_pass));
    desktop.prove_lit();
    let (scenes, finales) = (desktop.scenes().len(), desktop.events("finale").len());
    assert!(scenes >= 4 * (passes - 1) && finales >= passes, "{scenes} scenes, {finales} finales");
    let title = format!("The mean over a playlist with writing, the clock and {finales} finales");
    report(&title, means[1], means[passes - 1]);
}
