//! The whole saver under Xvfb, against xscreensaver's cloudlife.

use crate::bench::{self, Bench, PROGRAM, Process, verdict};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

const CLOUDLIFE: &str = "/usr/libexec/xscreensaver/cloudlife";
const THEMES: [&str; 9] =
    ["strata", "classic", "greedles", "ember", "aurora", "phosphor", "orchid", "paper", "field"];
/// Ten scenes of twenty seconds.
const SHOW_TIME: Duration = Duration::from_secs(200);

/// A program on an X server of its own.
pub struct Desktop {
    pub program: Process,
    pub display: String,
    server: Process,
    server_start_up: Duration,
    launched: Instant,
}

impl Desktop {
    pub fn start(bench: &Bench, size: &str, program: &str, arguments: &str) -> Self {
        let mut command = bench.command(
            "Xvfb",
            &format!("-displayfd 1 -nolisten tcp -noreset -s 0 -screen 0 {size}x24"),
        );
        let mut server = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = server
            .0
            .stdout
            .take()
            .and_then(|out| BufReader::new(out).lines().next()?.ok())
            .expect("a display");
        sleep(Duration::from_millis(300));
        let (server_start_up, launched) = (server.cpu_time(), Instant::now());
        let program = Process::start(
            bench
                .command(program, arguments)
                .env("DISPLAY", format!(":{number}"))
                .stdout(Stdio::null()),
        );
        Self { program, display: format!(":{number}"), server, server_start_up, launched }
    }

    pub fn time_from_key_to_exit(&mut self, bench: &Bench) -> Duration {
        let mut key = bench.command("xdotool", "key --delay 0 a");
        // The program may have its key before xdotool has ended.
        let pressed = Instant::now();
        let _xdotool = Process::start(key.env("DISPLAY", &self.display));
        assert!(self.program.0.wait().is_ok_and(|status| status.success()));
        pressed.elapsed()
    }

    /// Of the program and the server together.
    pub fn cpu_time(&self) -> Duration {
        self.program.cpu_time() + self.server.cpu_time() - self.server_start_up
    }

    /// Of the program and the server together, in percent of a core.
    fn load(&self) -> f64 {
        100.0 * self.cpu_time().div_duration_f64(self.launched.elapsed())
    }
}

fn frames(bench: &Bench) -> Vec<Value> {
    events(bench, "frame")
}

pub fn events(bench: &Bench, kind: &str) -> Vec<Value> {
    let lines = std::fs::read_to_string(bench.path("stats.jsonl")).unwrap_or_default();
    lines
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|event| event["event"] == kind)
        .collect()
}

/// All play at the same time, so all meet the same conditions.
pub fn table(bench: &Bench) {
    let sizes = ["1920x1080", "3840x2160"].map(|size| {
        let peer = Desktop::start(bench, size, CLOUDLIFE, "--root");
        (
            size,
            peer,
            THEMES.map(|theme| {
                (
                    theme,
                    Desktop::start(bench, size, PROGRAM, &format!("run --seed 1 --theme {theme}")),
                )
            }),
        )
    });
    let worlds = [("soup", 120), ("ecosystem", 180), ("species", 40)].map(|(world, seconds)| {
        (
            world,
            Desktop::start(
                bench,
                sizes[0].0,
                PROGRAM,
                &format!("run --seed 1 --world {world} --seconds {seconds}"),
            ),
        )
    });
    sleep(SHOW_TIME);
    println!(
        "| CPU of program and X server | lifescreen | cloudlife | Share | Target |\n|---|---|---|---|---|"
    );
    for (size, peer, themes) in &sizes {
        let row = |title: String, ours: &Desktop, target: f64| {
            let (ours, theirs) = (ours.load(), peer.load());
            println!(
                "| {title} | {ours:.2}% | {theirs:.2}% | {:.2} | {target} {} |",
                ours / theirs,
                verdict(ours <= theirs * target)
            );
        };
        row(format!("Default settings, {size}"), &themes[0].1, 0.2);
        if let Some((theme, costliest)) =
            themes.iter().max_by(|a, b| a.1.load().total_cmp(&b.1.load()))
        {
            row(format!("Costliest theme ({theme}), {size}"), costliest, 1.0);
        }
    }
    for (world, desktop) in &worlds {
        let (ours, theirs) = (desktop.load(), sizes[0].1.load());
        println!(
            "| The {world} world, 1920x1080 | {ours:.2}% | {theirs:.2}% | {:.2} | 1 {} |",
            ours / theirs,
            verdict(ours <= theirs)
        );
    }
    let memory = sizes[0].2[0].1.program.peak_mebibytes();
    println!(
        "\nPeak resident memory at 1920x1080: {memory:.1} MiB (under 30 {}); cloudlife's: {:.1} MiB",
        verdict(memory < 30.0),
        sizes[0].1.program.peak_mebibytes()
    );
}

/// The time to the first frame that has a pattern in it, and the cost of waiting.
pub fn start(bench: &Bench) {
    const LAUNCHES: usize = 21;
    const FOLDER: &str = ".config/lifescreen/patterns";
    for (title, patterns, is_zipped, flags) in [
        ("built-in patterns", 0, false, ""),
        ("a zip of 8,000 in the folder", 8_000, true, ""),
        ("that zip alone", 0, false, " --no-builtin"),
        ("a folder of 5,000", 5_000, false, ""),
    ] {
        if is_zipped {
            bench.write_zipped_library(&format!("{FOLDER}/all.zip"), patterns);
        } else if patterns > 0 {
            _ = std::fs::remove_dir_all(bench.path(FOLDER));
            bench.write_library(FOLDER, patterns);
        }
        let first_frame = |seed: usize| {
            _ = std::fs::remove_file(bench.path("stats.jsonl"));
            let desktop = Desktop::start(
                bench,
                "1920x1080",
                PROGRAM,
                &format!("run --seed {seed} --stats stats.jsonl{flags}"),
            );
            while !frames(bench).iter().any(|frame| frame["painted"] != 0) {
                assert!(
                    desktop.launched.elapsed() < Duration::from_secs(30),
                    "the saver draws nothing"
                );
                sleep(Duration::from_millis(1));
            }
            desktop.launched.elapsed().as_millis()
        };
        let mut times: Vec<u128> = (0..LAUNCHES).map(first_frame).collect();
        times.sort_unstable();
        let (median, worst) = (times[LAUNCHES / 2], times[LAUNCHES - 1]);
        println!(
            "Launch to first pattern, {title}: median {median} ms, worst of {LAUNCHES} {worst} ms (under 100 {})",
            verdict(worst < 100)
        );
    }

    const WATCHED: Duration = Duration::from_secs(15);
    bench::write(&bench.path("block.rle"), "2o$2o!");
    let still = Desktop::start(bench, "1920x1080", PROGRAM, "run --pattern block.rle --no-caption");
    let launcher = Desktop::start(bench, "640x360", PROGRAM, "watch");
    sleep(Duration::from_secs(2));
    let wakes = || launcher.program.status("voluntary_ctxt_switches").unwrap_or(0);
    let (time_before, wakes_before) = (still.program.cpu_time(), wakes());
    sleep(WATCHED);
    let load = 100.0 * (still.program.cpu_time() - time_before).div_duration_f64(WATCHED);
    println!("A still life: {load:.3}% of a core (under 0.2 {})", verdict(load < 0.2));
    let (memory, wakes) = (launcher.program.peak_mebibytes(), wakes() - wakes_before);
    println!(
        "The waiting launcher: {memory:.1} MiB, {wakes} wake-ups in 15 s (under 10 MiB and one a second {})",
        verdict(memory < 10.0 && wakes < 15)
    );
}

pub fn soup(bench: &Bench) {
    bench.write_rle("soup", &bench::soup(3840, 2160, 1), "B3/S23");
    let desktop = Desktop::start(
        bench,
        "3840x2160",
        PROGRAM,
        "run --pattern soup.rle --cell-size 1 --rate 60 --edges wrap --no-caption --stats stats.jsonl",
    );
    let generation =
        || frames(bench).last().and_then(|frame| frame["generation"].as_u64()).unwrap_or(0);
    let has_begun = || events(bench, "scene").iter().any(|scene| scene["stand_in"] != true);
    while !has_begun() || generation() == 0 {
        assert!(desktop.launched.elapsed() < Duration::from_secs(30), "the soup does not start");
        sleep(Duration::from_millis(10));
    }
    let (first, start, times) =
        (generation(), Instant::now(), [&desktop.program, &desktop.server].map(Process::cpu_time));
    sleep(Duration::from_secs(10));
    let [ours, server] = [(&desktop.program, times[0]), (&desktop.server, times[1])]
        .map(|(process, before)| (process.cpu_time() - before).div_duration_f64(start.elapsed()));
    let rate = (generation() - first) as f64 / start.elapsed().as_secs_f64();
    println!(
        "A soup of 3840x2160: {rate:.1} generations a second, with {:.0}% of a core and {:.0}% in the X server (60 within a core {})",
        ours * 100.0,
        server * 100.0,
        verdict(rate > 59.5 && ours < 1.0)
    );
}
