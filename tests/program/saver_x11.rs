//! The saver under Xvfb.

use crate::or_skip;
use crate::support::xvfb::{Xvfb, has_vulkan};
use crate::support::*;
use rustix::process::Signal;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::damage::{ConnectionExt as _, ReportLevel};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateWindowAux, WindowClass};

const HOOK_SAVER: &str = "run --pattern hook --cell-size 20 --no-caption --stats stats.jsonl";

fn home_with_a_hook() -> Home {
    let home = Home::new();
    home.write_own("patterns.plist", plist(&[("Hook", HOOK)]));
    home
}

/// Returns once the saver is up and past its first moments.
fn start_hook(x: &Xvfb, home: &Home, options: &str) -> Process {
    let saver = x.launch(home, &format!("{HOOK_SAVER} {options}"));
    eventually("the hook shows", || x.screenshot().cells(20) == HOOK);
    sleep(0.5);
    saver
}

fn shows_a_hand_edited_pattern_until_input(renderer: &str) {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), home_with_a_hook());
    for input in ["key a", "key Shift_L", "click 1", "click 5", "mousemove_relative 40 0"] {
        let mut saver = start_hook(&x, &home, &format!("--renderer {renderer}"));
        assert_eq!(home.events("start")[0]["renderer"], renderer);
        assert!(saver.is_running());
        x.xdotool(input);
        assert!(saver.ended().success(), "{input}");
    }
}

fn changes_pattern_on_time(renderer: &str) {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), Home::new());
    home.write("two.plist", plist(&[("Hook", HOOK), ("Boat", BOAT)]));
    home.write_own("config.toml", "seconds = 2\ncaption = false\ncell-size = 50\n");
    let _saver = x.launch(
        &home,
        &format!(
            "run --patterns two.plist --cell-size 20 --stats stats.jsonl --renderer {renderer}"
        ),
    );
    for scene in 0..3 {
        eventually("the next scene starts", || home.events("scene").len() > scene);
        let expected = if home.events("scene")[scene]["name"] == "Hook" { HOOK } else { BOAT };
        eventually("its pattern shows", || x.screenshot().cells(20) == expected);
    }
    let scenes = home.events("scene");
    let length = scenes[2]["t"].as_f64().unwrap() - scenes[1]["t"].as_f64().unwrap();
    assert!(scenes[1]["name"] != scenes[2]["name"] && (1.5..2.5).contains(&length), "{scenes:?}");
}

#[test]
fn the_cpu_shows_a_hand_edited_pattern_until_input() {
    shows_a_hand_edited_pattern_until_input("cpu");
}

#[test]
fn the_gpu_shows_a_hand_edited_pattern_until_input() {
    or_skip!(has_vulkan().then_some(()));
    shows_a_hand_edited_pattern_until_input("gpu");
}

#[test]
fn the_cpu_changes_pattern_on_time() {
    changes_pattern_on_time("cpu");
}

#[test]
fn the_gpu_changes_pattern_on_time() {
    or_skip!(has_vulkan().then_some(()));
    changes_pattern_on_time("gpu");
}

#[test]
fn the_cpu_takes_over_from_a_gpu_that_does_not_start() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), home_with_a_hook());
    let mut command = home.command(&format!("{HOOK_SAVER} --renderer gpu --duration 0.5"));
    let finished = Finished::of(x.on(&mut command).env("WGPU_BACKEND", "metal"));
    assert!(
        finished.code == Some(0) && finished.err.contains("with the CPU instead"),
        "{}",
        finished.err
    );
    assert_eq!(home.events("start")[0]["renderer"], "cpu");
}

#[test]
fn a_nudge_and_the_key_that_launched_it_do_not_end_it_but_sigterm_does() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), home_with_a_hook());
    x.xdotool("keydown Return");
    let mut saver = start_hook(&x, &home, "");
    // Long enough for the held key to repeat.
    sleep(0.7);
    x.xdotool("keyup Return mousemove_relative 3 2");
    sleep(0.5);
    assert!(saver.is_running());
    saver.signal(Signal::TERM);
    assert_eq!(saver.ended().code(), Some(0));
}

#[test]
fn it_covers_the_screen_under_a_window_manager() {
    or_skip!(has_programs(&["openbox", "xsetroot"]).then_some(()));
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), home_with_a_hook());
    let _manager =
        Process::start(x.on(&mut home.program("openbox")).stderr(std::process::Stdio::null()));
    eventually("the manager is up", || !x.windows().is_empty());
    x.on(&mut home.program("xsetroot")).args(["-solid", "blue"]).status().unwrap();
    let mut saver = start_hook(&x, &home, "");
    assert_eq!(x.screenshot().count(0x00_00_ff), 0);
    x.xdotool("key a");
    assert!(saver.ended().success());
}

#[test]
fn with_no_glow_a_glider_paints_four_cells_and_the_server_repaints_under_two_percent() {
    let (x, home) = (or_skip!(Xvfb::start(1920, 1080)), Home::new());
    let _saver = x.launch(
        &home,
        "run --pattern glider --glow 0 --no-caption --renderer cpu --stats stats.jsonl",
    );
    let generation =
        || home.events("frame").last().map_or(0, |frame| frame["generation"].as_u64().unwrap());
    eventually("it glides", || generation() >= 2);
    x.connection.damage_query_version(1, 1).unwrap().reply().unwrap();
    let window = x.windows()[0];
    x.connection
        .damage_create(x.connection.generate_id().unwrap(), window, ReportLevel::RAW_RECTANGLES)
        .unwrap()
        .check()
        .unwrap();
    let repainted = || {
        x.connection.get_input_focus().unwrap().reply().unwrap();
        let events = std::iter::from_fn(|| x.connection.poll_for_event().unwrap());
        events
            .map(|event| {
                if let Event::DamageNotify(damage) = event {
                    u64::from(damage.area.width) * u64::from(damage.area.height)
                } else {
                    0
                }
            })
            .sum::<u64>()
    };
    repainted();
    let first = generation();
    eventually("it glides on", || generation() >= first + 8);
    let each = repainted() / (generation() - first);
    assert!(each > 0 && each < 1920 * 1080 / 50, "{each} pixels a generation");
    let frames = home.events("frame");
    let single_steps = frames.windows(2).filter(|pair| {
        pair[1]["generation"].as_u64() == pair[0]["generation"].as_u64().map(|n| n + 1)
    });
    assert_eq!(
        single_steps
            .map(|pair| pair[1]["painted"].as_u64().unwrap())
            .collect::<std::collections::BTreeSet<_>>(),
        [4].into()
    );
}

#[test]
fn a_still_life_presents_nothing_until_it_is_exposed() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), home_with_a_hook());
    let _saver = start_hook(&x, &home, "");
    let frames = home.events("frame").len();
    sleep(1.5);
    assert_eq!(home.events("frame").len(), frames);

    let (cover, white) =
        (x.connection.generate_id().unwrap(), CreateWindowAux::new().background_pixel(0xff_ff_ff));
    x.connection
        .create_window(0, cover, x.root, 0, 0, 400, 360, 0, WindowClass::INPUT_OUTPUT, 0, &white)
        .unwrap();
    x.connection.map_window(cover).unwrap();
    x.connection.destroy_window(cover).unwrap().check().unwrap();
    eventually("the hook is back", || x.screenshot().cells(20) == HOOK);
}

#[test]
fn a_window_obeys_its_keys() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), Home::new());
    let mut saver =
        x.launch(&home, "run --window 400x300 --pattern pulsar --rate 0.001 --stats stats.jsonl");
    eventually("the scene starts", || x.screenshot().bright() > 0);
    x.xdotool("mousemove 50 50 click 1 key a period period");
    eventually("it has stepped twice", || home.events("frame").last().unwrap()["generation"] == 2);
    x.xdotool("key Right");
    eventually("the next scene starts", || home.events("scene").len() == 2);
    x.xdotool("key q");
    assert!(saver.ended().success());
}

#[test]
fn a_missing_library_is_named_with_its_package() {
    let (x, home) = (or_skip!(Xvfb::start(64, 64)), Home::new());
    home.write("broken/libxkbcommon-x11.so.0", "no library");
    Finished::of(x.on(&mut home.command("")).env("LD_LIBRARY_PATH", home.path.join("broken")))
        .failed(1, &["apt install libxkbcommon-x11-0"]);
}

#[test]
fn a_pattern_added_under_a_running_saver_plays() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), Home::new());
    let _saver = x.launch(&home, "run --seconds 2 --cell-size 20 --no-caption --stats stats.jsonl");
    eventually("it plays", || !home.events("scene").is_empty());
    home.write_own("patterns.plist", plist(&[("Hook", HOOK)]));
    let scenes = home.events("scene").len();
    eventually("the hook shows", || x.screenshot().cells(20) == HOOK);
    assert!(home.events("scene").len() <= scenes + 2);
}

#[test]
fn the_gpu_shows_the_cpus_picture_and_uploads_only_the_damage() {
    or_skip!(has_vulkan().then_some(()));
    let x = or_skip!(Xvfb::start(640, 360));
    let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| {
        let home = Home::new();
        let options = "--pattern glider --theme greedles --glow 0 --cell-size 16 --rate 0.001 --seed 1 --no-caption --stats stats.jsonl";
        let _saver = x.launch(&home, &format!("run --window 640x360 {options} --renderer {renderer}"));
        eventually("the glider shows", || x.screenshot().count(0x9f_d8_ff) > 0);
        sleep(0.3);
        let frames = home.events("frame").len();
        for step in 1..=3 {
            x.xdotool("key period");
            eventually("it steps", || home.events("frame").last().unwrap()["generation"] == step);
        }
        sleep(0.5);
        let sent: Vec<u64> = home.events("frame")[frames..].iter().map(|frame| frame["presented_pixels"].as_u64().unwrap()).collect();
        assert!(sent.len() == 3 && sent.iter().all(|&pixels| pixels <= 16 * 16 * 16), "{renderer}: {sent:?}");
        x.screenshot()
    });
    assert!(cpu == gpu);
}

#[test]
fn short_runs_do_not_repeat_themselves_and_history_replays_a_scene() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    home.write_own(
        "patterns.plist",
        plist(&[("Hook", HOOK), ("It's a boat", BOAT), ("Block", "OO OO"), ("Tub", ".O. O.O .O.")]),
    );
    home.write_own("config.toml", "builtin = false\ncaption = false\ntheme = 'random'");
    let history = || home.run("history --json").json().as_array().unwrap().clone();
    let mut picture = None;
    for runs in 1..=4 {
        let _saver = x.launch(&home, "run");
        eventually("the scene is remembered", || history().len() == runs);
        sleep(0.3);
        picture = Some(x.screenshot().shape());
    }
    let names: std::collections::BTreeSet<String> =
        history().iter().map(|scene| scene["name"].to_string()).collect();
    assert_eq!(names.len(), 4);

    let (remembered, replay) = (history(), history()[0]["replay"].as_str().unwrap().to_owned());
    assert!(home.run("history").succeeded().contains(&replay));
    let _replay = x.launch(&home, replay.strip_prefix("lifescreen").unwrap());
    eventually("the same scene shows", || Some(x.screenshot().shape()) == picture);
    assert_eq!(history(), remembered);
}

#[test]
fn it_starts_on_a_server_that_has_no_other_client() {
    or_skip!(Xvfb::start(8, 8));
    let home = Home::new();
    let mut command = home.program("Xvfb");
    let mut server = Process::start(
        command
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "64x64x24"])
            .stdout(std::process::Stdio::piped()),
    );
    let display = format!(":{}", first_line(&mut server));
    for _ in 0..8 {
        Finished::of(home.command("run --duration 0").env("DISPLAY", &display)).succeeded();
        // The server resets now, as its last client has left.
        sleep(0.5);
    }
}
