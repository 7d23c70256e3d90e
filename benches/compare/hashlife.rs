//! HashLife against Golly's, and a giant in the show.

use crate::bench::{Bench, PROGRAM, verdict};
use crate::desktop::{Desktop, time_of};
use crate::process::Process;
use std::thread::sleep;
use std::time::{Duration, Instant};

const FOLDER: &str = "/usr/share/golly/Patterns/HashLife";
/// The one file there with a rule table, which lifescreen does not read.
const RULE_TABLE: &str = "wolfram22.mc";
const MEBIBYTES: u32 = 256;
const TARGET: f64 = 1.2;

/// The last generation that bgolly reaches in five seconds as it doubles its step.
struct Reached {
    generation: u64,
    seconds: f64,
    population: String,
}

fn reached_by_golly(bench: &Bench, file: &str) -> Reached {
    let farthest: u64 = 1 << 62;
    let arguments =
        format!("5 stdbuf -oL bgolly -a HashLife -M {MEBIBYTES} -b -2 -m {farthest} {file}");
    let printed = bench.command("timeout", &arguments).output().expect("bgolly").stdout;
    let printed = String::from_utf8_lossy(&printed).replace(',', "");
    let words: Vec<&str> = printed.split_whitespace().collect();
    let reached = words.windows(5).rev().find_map(|words| {
        let [seconds, generation, _, "pop", population] = *words else { return None };
        let (seconds, generation) = (seconds.parse().ok()?, generation.parse().ok()?);
        Some(Reached { generation, seconds, population: population.to_owned() })
    });
    reached.expect("a generation and its population")
}

pub fn table(bench: &Bench) {
    let files = std::fs::read_dir(FOLDER).expect("Golly's patterns").flatten();
    let mut names = Vec::from_iter(files.map(|file| file.file_name().display().to_string()));
    names.retain(|name| name != RULE_TABLE);
    names.sort();
    println!(
        "| HashLife | Generations | lifescreen | bgolly | Speed | Target |\n|---|---|---|---|---|---|"
    );
    for name in names {
        let file = format!("{FOLDER}/{name}");
        let Reached { generation, seconds, population } = reached_by_golly(bench, &file);
        // One step may be quicker than doubling, and Golly's better time counts.
        let arguments =
            format!("-a HashLife -M {MEBIBYTES} -q -q -i {generation} -m {generation} {file}");
        let in_one_step = Process::measure(&mut bench.command("bgolly", &arguments)).cpu_time;
        let theirs = in_one_step.as_secs_f64().min(seconds);
        let arguments = format!(
            "step {file} -n {generation} --engine hashlife --memory {MEBIBYTES} --format population"
        );
        let run = Process::measure(&mut bench.command(PROGRAM, &arguments));
        assert_eq!(run.output.lines().last(), Some(&*population), "the populations differ: {name}");
        let ours = run.cpu_time.as_secs_f64();
        println!(
            "| {name} | 2^{} | {ours:.2} s | {theirs:.2} s | {:.1}× | {TARGET}× {} |",
            generation.ilog2(),
            theirs / ours,
            verdict(theirs >= ours * TARGET)
        );
    }
}

/// Plays Life in Life and then a small pattern, and then Life in Life again, which a key ends.
pub fn giant(bench: &Bench) {
    crate::bench::write(
        &bench.path(".config/lifescreen/config.toml"),
        "only = ['Life in Life', 'Pulsar']",
    );
    let mut desktop = Desktop::start(bench, "1920x1080", PROGRAM, "run --seed 1");
    let wait_for = |name: &str| loop {
        assert!(desktop.launched.elapsed() < Duration::from_secs(180), "{name} does not play");
        match desktop.scenes().last() {
            Some(scene) if scene["name"] == name => break time_of(scene),
            _ => sleep(Duration::from_millis(100)),
        }
    };
    let start = wait_for("Life in Life");
    let (began, time_before) = (Instant::now(), desktop.cpu_time());
    sleep(Duration::from_secs(19));
    let load = (desktop.cpu_time() - time_before).div_duration_f64(began.elapsed());
    let frames = desktop.events("frame");
    let since = start + 1.6;
    let mut times: Vec<f64> = frames.iter().map(time_of).filter(|&time| time > since).collect();
    // A picture that stops early must count against the rate.
    times.push(start + began.elapsed().as_secs_f64());
    let frame_rate = (times.len() - 1) as f64 / (times[times.len() - 1] - since);
    let generation = frames.last().and_then(|frame| frame["generation"].as_u64());
    assert!(generation > Some(100_000), "the large Life has not run: {generation:?}");
    let longest_gap = times.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
    wait_for("Pulsar");
    sleep(Duration::from_secs(5));
    let (peak, afterwards) =
        (desktop.program.peak_mebibytes(), desktop.program.resident_mebibytes());
    wait_for("Life in Life");
    sleep(Duration::from_secs(9));
    let exit = desktop.time_from_key_to_exit(bench);
    println!(
        "Life in Life at 1920x1080: {frame_rate:.1} frames a second, at most {:.0} ms apart, on {:.0}% of a core with the X server; \
         {peak:.0} MiB at the peak and {afterwards:.0} in the next scene; {} ms from a key to the exit (24, 50%, 256 and 100 {})",
        longest_gap * 1e3,
        load * 100.0,
        exit.as_millis(),
        verdict(frame_rate >= 24.0 && load <= 0.5 && peak <= 256.0 && exit.as_millis() < 100)
    );
}
