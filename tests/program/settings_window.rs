//! The settings window, with a real mouse and keyboard.

use crate::or_skip;
use crate::support::xvfb::Xvfb;
use crate::support::*;

const ACCENT: u32 = 0x2f_62_e6;
/// Places in the window, whose layout does not depend on what it lists.
const RESET: &str = "888 31";
const PATTERNS_PAGE: &str = "70 116";
const INSTALL: &str = "93 256";
const CLASSIC_THEME: &str = "415 365";
const BAN_LAST: &str = "257 252";
const FAVOUR_SECOND: &str = "369 252";
const REMOVE_FIRST: &str = "322 228";
const UNDO: &str = "38 613";
const ADD_A_FILE: &str = "875 31";
const SAVE_A_PICTURE: &str = "570 31";
const FIRST_SCENE: &str = "545 64";
const FIRST_FILE: &str = "325 197";
const OPEN: &str = "760 523";

fn open(x: &Xvfb, home: &Home, arguments: &str) -> Process {
    let window = x.launch(home, arguments);
    let has_install_button = || x.screenshot().pixels[256 * 1280 + 20] == ACCENT;
    eventually("it offers to install", has_install_button);
    window
}

#[test]
fn the_mac_app_opens_it_without_arguments() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let _app = Process::start(x.on(&mut home.command("")).env("LIFESCREEN_APP", "1"));
    eventually("it offers to install", || x.screenshot().pixels[256 * 1280 + 20] == ACCENT);
}

fn click(place: &str) -> String {
    format!("mousemove {place} sleep 0.2 click 1")
}

#[test]
fn a_new_user_does_everything_with_the_mouse() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    home.write_own("config.toml", "# mine\n");
    home.write("a.rle", "#N Mine\nb3o$3o$o!");
    let scenes = r#"{"scenes": [{"time": 1, "name": "Pulsar", "replay": ""}, {"time": 2, "name": "Acorn", "replay": ""}]}"#;
    home.write(".local/state/lifescreen/history.json", scenes);
    let _window = open(&x, &home, "settings");
    let comes_to_hold =
        |text: &str| eventually(text, || home.read(home.own("config.toml")).contains(text));

    x.xdotool(&click(CLASSIC_THEME));
    comes_to_hold("theme = \"classic\"");
    x.press(&click(PATTERNS_PAGE));
    home.write_own("config.toml", home.read(home.own("config.toml")) + "seconds = 7 # by hand\n");
    x.press(&click(BAN_LAST));
    comes_to_hold("skip = [\"Acorn\"]");
    x.press(&click(FAVOUR_SECOND));
    comes_to_hold("favourites = [\"Pulsar\"]");
    comes_to_hold("# mine\n");
    comes_to_hold("seconds = 7 # by hand\n");

    x.press(&click(ADD_A_FILE));
    x.press(&click(FIRST_FILE));
    x.press(&click(OPEN));
    eventually("it is added", || home.run("patterns list").succeeded().contains("Mine"));

    let autostart = home.path.join(".config/autostart/lifescreen.desktop");
    x.xdotool(&click(INSTALL));
    eventually("it is installed", || autostart.exists());
    eventually("it says so", || x.screenshot().count(0x5f_d3_8d) > 20);
    x.xdotool(&click(INSTALL));
    eventually("it is uninstalled", || !autostart.exists());
    eventually("it offers to install again", || x.screenshot().pixels[256 * 1280 + 20] == ACCENT);
}

#[test]
fn a_pattern_is_found_and_banned_with_the_keyboard_alone() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    x.xdotool("mousemove 1200 700");
    let mut window = open(&x, &home, "settings");
    x.press("key ctrl+f");
    x.press("type copperhead");
    // Past the four filters and the star.
    for _ in 0..6 {
        x.press("key Tab");
    }
    x.press("key Return");
    assert_eq!(home.read(home.own("config.toml")), "skip = [\"Copperhead\"]\n");
    x.xdotool("key ctrl+q");
    assert!(window.ended().success());
}

#[test]
fn a_pattern_is_removed_and_that_is_undone() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let file = home.write_own("patterns/0.rle", "#N 0\n#C Mine.\n3o!");
    let _window = open(&x, &home, "settings");
    x.press(&click(PATTERNS_PAGE));
    x.press(&click(REMOVE_FIRST));
    assert!(!file.exists());
    x.xdotool(&click(UNDO));
    eventually("it is back", || home.read(&file) == "#N 0\n#C Mine.\n3o!");
}

#[test]
fn a_return_of_the_focus_reads_the_install_again_and_starts_no_other_program() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let _uninstaller = Uninstaller(&home);
    let copy = home.path.join("lifescreen");
    assert!(Finished::of(home.program("cp").arg(PROGRAM).arg(&copy)).succeeded().is_empty());
    let _window = Process::start(x.on(home.program(&copy).arg("settings")));
    let offers_install = || x.screenshot().pixels[256 * 1280 + 20] == ACCENT;
    eventually("it offers to install", offers_install);
    let window = x.focused_window();

    // Whatever the window now starts leaves a mark.
    std::fs::remove_file(&copy).unwrap();
    home.write("lifescreen", "#!/bin/sh\ntouch ~/started\n");
    Finished::of(home.program("chmod").arg("+x").arg(&copy)).succeeded();
    Finished::of(x.on(&mut home.command("install"))).succeeded();
    let other = x.open_window(&Default::default());
    x.xdotool(&format!("windowfocus {other} sleep 0.3 windowfocus {window} windowunmap {other}"));
    eventually("it has found the install", || !offers_install());
    assert!(!home.path.join("started").exists());
}

#[test]
fn a_reset_takes_out_only_the_looks_and_can_be_undone() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let before =
        "glow = 0.2\nspeed = 2\npalette = \"dusk\"\ncaption-size = 2\nskip = [\"Acorn\"]\n";
    let file = home.write_own("config.toml", before);
    let _window = open(&x, &home, "settings");
    x.xdotool(&click(RESET));
    eventually("it is reset", || home.read(&file) == "skip = [\"Acorn\"]\n");
    sleep(0.5);
    x.xdotool(&click(UNDO));
    eventually("it is back", || home.read(&file) == before);
}

#[test]
fn a_picture_of_one_of_the_latest_scenes_is_saved() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let flags = "--pattern Pulsar --seed 3 --seconds 1";
    home.write(
        ".local/state/lifescreen/history.json",
        format!(
            r#"{{"scenes": [{{"time": 1, "name": "Pulsar", "replay": "lifescreen run {flags}"}}]}}"#
        ),
    );
    let _window = open(&x, &home, "settings");
    for place in [PATTERNS_PAGE, SAVE_A_PICTURE, FIRST_SCENE] {
        x.press(&click(place));
    }
    x.xdotool(&click(OPEN));
    eventually("it is saved", || home.path.join("Pulsar.png").exists());
    home.run(&format!("render {flags} --size 1920x1080 --at 0.85 -o same.png")).succeeded();
    let [saved, same] =
        ["Pulsar.png", "same.png"].map(|name| std::fs::read(home.path.join(name)).unwrap());
    assert!(saved == same);
}
