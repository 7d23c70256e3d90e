//! The quick `release` build against the small `dist` one: their time, their size and their speed.

use crate::bench::{Bench, soup, verdict};
use crate::peers;
use crate::process::Process;
use std::path::Path;
use std::time::{Duration, Instant};

const MOST_MEGABYTES: f64 = 18.0;
const RUNS: usize = 7;

/// Each prints or writes `out.png`, which must be the same from both builds.
const WORKLOADS: [(&str, &str); 5] = [
    ("The step", "step soup.rle -n 3000 --engine tiles --format population"),
    ("HashLife", "step catacryst -n 4000000 --engine hashlife --format population"),
    ("Ten scenes of the show", "render --seed 1 --size 1920x1080 --at 200 -o out.png"),
    ("A soup", "render --seed 1 --world soup --size 1920x1080 --at 60 -o out.png"),
    (
        "Life in Life",
        "render --seed 1 --pattern 'Life in Life' --size 1920x1080 --at 19 -o out.png",
    ),
];

pub fn table(bench: &Bench) {
    let project = Path::new(peers::PROJECT);
    peers::run(&mut peers::cargo(project, &["fetch"]));
    let [(release, release_time), (dist, dist_time)] = ["release", "dist"].map(|profile| {
        let start = Instant::now();
        peers::build(profile, project, &bench.path(profile));
        (format!("{0}/{profile}/lifescreen", bench.path(profile).display()), start.elapsed())
    });
    println!("| | `release` | `dist` | Ratio |\n|---|---|---|---|");
    print_times("A first build, by the clock", [release_time, dist_time]);
    let programs = [&*release, &*dist];
    let [large, small] =
        programs.map(|program| std::fs::metadata(program).expect("a program").len() as f64 / 1e6);
    println!(
        "| The program (`dist`: at most {MOST_MEGABYTES} MB {}) | {large:.1} MB | {small:.1} MB | {:.2} |",
        verdict(small <= MOST_MEGABYTES),
        large / small
    );
    bench.write_rle("soup", &soup(1920, 1080, 1), "B3/S23");
    for (title, arguments) in WORKLOADS {
        print_times(title, best_times(bench, programs, arguments));
    }
}

fn print_times(title: &str, times: [Duration; 2]) {
    let [release, dist] = times.map(|time| time.as_secs_f64());
    println!("| {title} | {release:.2} s | {dist:.2} s | {:.2} |", release / dist);
}

fn best_times(bench: &Bench, programs: [&str; 2], arguments: &str) -> [Duration; 2] {
    let mut best = [Duration::MAX; 2];
    for _ in 0..RUNS {
        let [first, second] = [0, 1].map(|index| {
            _ = std::fs::remove_file(bench.path("out.png"));
            let run = Process::measure(&mut bench.command(programs[index], arguments));
            best[index] = best[index].min(run.cpu_time);
            std::fs::read(bench.path("out.png")).unwrap_or(run.output.into_bytes())
        });
        assert!(first == second && !first.is_empty(), "the builds differ: {arguments}");
    }
    best
}
