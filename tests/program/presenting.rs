//! `--present`, and a playlist as the installed saver.

use crate::or_skip;
use crate::support::sway::Sway;
use crate::support::xvfb::Xvfb;
use crate::support::*;

const LESSON: &str = "seconds = 600\n[[scene]]\npattern = 'Glider'\n[[scene]]\npattern = 'Pulsar'\n[[scene]]\npattern = 'Toad'";
const PRESENT: &str = "run --present --playlist lesson.toml --stats stats.jsonl";

fn scenes(home: &Home) -> Vec<String> {
    home.events_with_stand_ins("scene")
        .iter()
        .map(|scene| scene["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_clicker_turns_the_scenes_and_only_escape_ends_it_while_the_launcher_stays_away() {
    for has_manager in [false, true] {
        let (x, home) = (or_skip!(Xvfb::start(480, 270)), Home::new());
        home.write("lesson.toml", LESSON);
        let _manager =
            if has_manager { Some(or_skip!(x.start_window_manager(&home))) } else { None };
        x.tool("xsetroot -solid blue");
        let mut show = x.launch(&home, PRESENT);
        eventually("it fills the screen", || {
            !scenes(&home).is_empty() && x.screenshot().count(0xff) == 0
        });
        let windows = x.windows().len();
        let _launcher = x.launch(&home, "watch --idle 1 --over-fullscreen");
        sleep(2.5);
        assert_eq!(x.windows().len(), windows);
        for (count, key) in (2..).zip(["Next", "Next", "Prior", "Next"]) {
            x.xdotool(&format!("mousemove {count}0 90 click 1 key a key {key}"));
            eventually("the scene changes", || scenes(&home).len() == count);
        }
        assert_eq!(scenes(&home), ["Glider", "Pulsar", "Toad", "Pulsar", "Toad"]);
        x.xdotool("key b");
        eventually("it is blank", || x.screenshot().count(0) == 480 * 270);
        assert!(!home.own("config.toml").exists());
        x.xdotool("key Escape");
        assert!(show.ended().success());
    }
}

#[test]
fn on_sway_it_is_fullscreen_and_stops_the_idle_timers() {
    or_skip!(has_programs(&["swayidle"]).then_some(()));
    let (sway, home) = (or_skip!(Sway::start()), Home::new());
    home.write("lesson.toml", LESSON);
    let show = sway.launch(&home, PRESENT);
    eventually("it is fullscreen", || {
        sway.message("-t get_tree").contains("\"fullscreen_mode\": 1")
            && !home.events("frame").is_empty()
    });
    sleep(0.5);
    sway.message("[app_id=.] inhibit_idle none");
    let _timer = Process::start(sway.on(&mut home.program("swayidle")).args([
        "timeout",
        "1",
        "touch fired",
    ]));
    sleep(2.5);
    assert!(!home.path.join("fired").exists());
    drop(show);
    eventually("the timer fires", || home.path.join("fired").exists());
}

#[test]
fn in_the_settings_it_lies_beside_them_and_gives_way_to_a_flag() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    home.write_own(
        "lessons/one.toml",
        "seconds = 0.5\n[[scene]]\npattern = 'hook.rle'\n[[scene]]\npattern = 'Toad'\nrate = 'x'",
    );
    home.write_own("lessons/hook.rle", "#N Hook\nb3o$3o$o!");
    home.write_own("config.toml", "playlist = 'lessons/one.toml'");
    let run = |flags: &str| {
        Finished::of(
            x.on(&mut home.command(&format!("run --duration 1.9 --stats stats.jsonl {flags}"))),
        )
    };
    let finished = run("");
    assert_eq!(finished.err.matches("one.toml:6").count(), 1, "{}", finished.err);
    assert_eq!(
        Vec::from_iter(home.events("scene")[..3].iter().map(|scene| scene["name"].clone())),
        ["Hook", "Toad", "Hook"]
    );
    run("--pattern acorn").succeeded();
    assert_eq!(home.events("scene")[0]["name"], "Acorn");
    run("--playlist nothing").failed(1, &["nothing", "introduction and history"]);
}
