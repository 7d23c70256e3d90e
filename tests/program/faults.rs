//! What can go wrong around a running saver or a write.

use crate::or_skip;
use crate::support::sway::Sway;
use crate::support::xvfb::Xvfb;
use crate::support::*;
use rustix::process::Signal;
use std::process::Stdio;

fn generation(home: &Home) -> u64 {
    home.events("frame").last().map_or(0, |frame| frame["generation"].as_u64().unwrap())
}

#[test]
fn a_monitor_may_be_added_rotated_and_rescaled() {
    let (sway, home) = (or_skip!(Sway::start()), Home::new());
    let mut saver = sway.launch(&home, "run --pattern pulsar --no-caption");
    let shows_a_pattern = |output: u32| {
        let picture = sway.screenshot(output);
        picture.bright() > 2_000 && picture.dark() > picture.pixels.len() / 2
    };
    eventually("it plays", || shows_a_pattern(1));
    sway.message("create_output");
    for change in ["resolution 640x360", "transform 90", "scale 2"] {
        sway.message(&format!("output HEADLESS-2 {change}"));
        eventually(change, || sway.savers() == 2 && shows_a_pattern(2));
    }
    assert!(saver.is_running());
}

#[test]
fn a_monitor_may_be_removed() {
    let (outer, home) = (or_skip!(Sway::start()), Home::new());
    let sway = or_skip!(outer.start_another_within());
    let mut saver = sway.launch(&home, "run --pattern pulsar --no-caption");
    eventually("both monitors are covered", || sway.savers() == 2);
    outer.message("[app_id=wlroots] kill");
    eventually("one window is left", || sway.savers() == 1 && sway.screenshot(1).bright() > 2_000);
    assert!(saver.is_running());
}

#[test]
fn a_window_may_shrink_to_one_pixel_and_come_back() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), Home::new());
    let _saver = x.launch(&home, "run --window 300x200 --pattern pulsar --stats stats.jsonl");
    for (size, pixels) in [("300 200", 60_000), ("1 1", 1), ("600 300", 180_000)] {
        eventually("it has a window", || !x.windows().is_empty());
        x.xdotool(&format!("windowsize {} {size}", x.windows()[0]));
        eventually(size, || {
            home.events("frame").iter().any(|frame| frame["presented_pixels"] == pixels)
        });
    }
    eventually("the pulsar is large again", || x.screenshot().bright() > 5_000);
}

#[test]
fn a_stopped_saver_carries_on_with_no_rush() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let saver = x.launch(&home, "run --pattern pulsar --rate 20 --stats stats.jsonl");
    eventually("it plays", || generation(&home) > 5);
    saver.signal(Signal::STOP);
    sleep(3.0);
    let stopped_at = generation(&home);
    saver.signal(Signal::CONT);
    eventually("it plays on", || generation(&home) > stopped_at + 5);
    let generations: Vec<u64> =
        home.events("frame").iter().map(|frame| frame["generation"].as_u64().unwrap()).collect();
    assert!(generations.windows(2).all(|pair| pair[1] < pair[0] + 25), "{generations:?}");
}

#[test]
fn it_ends_quietly_when_the_display_server_goes() {
    let ends_quietly = |home: &Home, command: &mut std::process::Command, server: &Process| {
        let mut saver = Process::start(
            command.stderr(std::fs::File::create(home.path.join("errors")).unwrap()),
        );
        eventually("it plays", || generation(home) > 1);
        server.signal(Signal::TERM);
        assert_eq!(saver.ended().code(), Some(0), "{}", home.read("errors"));
        assert!(
            !["panic", "error:", "broken (explicit"]
                .iter()
                .any(|word| home.read("errors").contains(word)),
            "{}",
            home.read("errors")
        );
    };
    let (x, sway, arguments) = (
        or_skip!(Xvfb::start(320, 180)),
        or_skip!(Sway::start()),
        "run --rate 30 --stats stats.jsonl",
    );
    let [one, another] = [Home::new(), Home::new()];
    ends_quietly(&one, x.on(&mut one.command(arguments)), &x.server);
    ends_quietly(&another, sway.on(&mut another.command(arguments)), &sway.server);
}

#[test]
fn it_plays_without_a_home_and_with_absurd_settings() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    home.write_own("config.toml", "seconds = 0\ncell-size = 100000\nthem = 'x'\nrate = true\npattern = 'gone'\nstats = '/proc/no'");
    for (place, warning) in [(home.path.as_path(), "config.toml:2"), ("/proc/no/home".as_ref(), "")]
    {
        let finished = Finished::of(
            x.on(&mut home.command("run --duration 1.5 --stats stats.jsonl")).env("HOME", place),
        );
        assert!(finished.code == Some(0) && finished.err.contains(warning), "{}", finished.err);
        assert!(home.events("frame").iter().any(|frame| frame["painted"] != 0));
    }
    Finished::of(home.command("patterns edit").env("HOME", "/proc/no/home"))
        .failed(1, &["cannot write"]);
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_old_file_or_the_new() {
    let (home, old) = (Home::new(), plist(&[("Hook", HOOK)]));
    home.write("big.rle", "300o$".repeat(100));
    let file = home.write_own("patterns.plist", &old);
    let with_little_room =
        format!("trap '' XFSZ; ulimit -f 8; exec '{PROGRAM}' patterns add big.rle");
    Finished::of(home.program("sh").args(["-c", &with_little_room]))
        .failed(1, &["cannot write", "patterns.plist"]);
    assert_eq!(home.read(&file), old);
    // Without the trap, the limit kills it in the middle of the write.
    let killed = home
        .program("sh")
        .args(["-c", &with_little_room.replace("trap '' XFSZ", "ulimit -c 0")])
        .stdout(Stdio::null())
        .status();
    assert_eq!((killed.unwrap().code(), home.read(&file)), (None, old));
    home.run("patterns add big.rle").succeeded();
    assert_eq!(home.run("patterns check").succeeded(), "2 sound patterns, 0 problems\n");
}
