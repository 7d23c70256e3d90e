//! `write`, `--write`, the clock and finales, from the command line.

use crate::support::*;

/// The generation that its comment names.
fn write(home: &Home, text: &str) -> String {
    let rle = home.run(&format!("write -- '{text}'")).succeeded();
    home.write("text.rle", &rle);
    let (_, rest) = rle.split_once("stands at generation ").unwrap();
    rest.split('.').next().unwrap().to_owned()
}

fn cells(home: &Home, arguments: &str) -> String {
    let drawn = home.run(&format!("step {arguments} --format cells")).succeeded();
    drawn.lines().filter(|line| !line.starts_with('!')).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_printed_gliders_leave_the_text_at_the_generation_that_they_name() {
    let home = Home::new();
    let generation = write(&home, "-");
    let drawn = cells(&home, &format!("text.rle -n {generation}"));
    assert!(drawn.lines().nth(1).unwrap().starts_with("O..O...O..O...O..O"), "{drawn}");
    assert_eq!(drawn, cells(&home, "text.rle -n 5000"));
    let gliders =
        home.run("write --format population -- -").succeeded().trim().parse::<usize>().unwrap() / 5;
    assert_eq!(drawn.matches('O').count(), gliders / 2 * 6);
}

#[test]
fn golly_agrees_on_what_they_leave() {
    if !has_programs(&["bgolly"]) {
        return;
    }
    let home = Home::new();
    for text in ["Back at 2", "Ελλάδα\nЖук", "Crème brûlée, for 3 × €5?"] {
        let generation = write(&home, text);
        let mut golly = home.program("timeout");
        golly.args(["60", "bgolly", "-q", "-q", "-m", &generation, "-o", "golly.rle", "text.rle"]);
        assert!(golly.output().unwrap().status.success());
        assert_eq!(
            cells(&home, "golly.rle -n 1"),
            cells(&home, &format!("text.rle -n {generation}"))
        );
    }
}

#[test]
fn a_text_that_cannot_be_written_is_an_error_and_in_the_settings_a_warning() {
    let home = Home::new();
    home.run("write 'a 猫'").failed(1, &["猫", "U+732B", "Cyrillic"]);
    home.run(&format!("write {}", "x".repeat(121))).failed(1, &["120", "121"]);
    home.run("render --write 猫 -o a.png").failed(2, &["--write", "U+732B"]);
    home.write_own("config.toml", "\nwrite = ['猫']");
    let rendered = home.run("render --size 80x48 -o a.png");
    assert!(rendered.code == Some(0) && rendered.err.contains("config.toml:2"), "{}", rendered.err);
}

#[test]
fn a_text_alone_is_the_whole_show_as_a_flag_or_a_key_and_gives_way_to_a_named_pattern() {
    let home = Home::new();
    let picture = |flags: &str| {
        home.run(&format!("render --seed 1 --size 320x180 --at 12 -o a.png {flags}")).succeeded();
        std::fs::read(home.path.join("a.png")).unwrap()
    };
    let [written, pulsar] = [picture("--write Hi"), picture("--pattern pulsar --seconds 8")];
    home.write_own("config.toml", "write = 'Hi'");
    assert!(picture("") == written && picture("--world life") != written);
    assert!(picture("--pattern pulsar --seconds 8") == pulsar);
    home.write_own("config.toml", "world = 'soup'");
    assert!(picture("--write Hi") == written);
}

#[cfg(target_os = "linux")]
#[test]
fn a_finale_is_in_the_statistics_and_its_replay_adds_the_gliders_in_the_same_generation() {
    let (x, home) = (crate::or_skip!(xvfb::Xvfb::start(320, 180)), Home::new());
    home.write_own("config.toml", "finale = true\nonly = ['Tumbler']\nseconds = 6");
    let finale_of = |arguments: &str| {
        _ = std::fs::remove_file(home.path.join("stats.jsonl"));
        let _saver = x.launch(&home, &format!("{arguments} --stats stats.jsonl"));
        eventually("gliders are added", || !home.events("finale").is_empty());
        let event = home.events("finale").remove(0);
        assert!(event["monitor"] == 0 && event["t"].as_f64().unwrap() > 2.0);
        event["generation"].as_u64().unwrap()
    };
    let generation = finale_of("run");
    home.write_own("config.toml", "");
    let history = home.run("history --json").json();
    let first = history.as_array().unwrap().last().unwrap()["replay"].as_str().unwrap();
    assert_eq!(finale_of(first.strip_prefix("lifescreen").unwrap()), generation);
}

#[cfg(target_os = "linux")]
#[test]
fn the_editor_places_gliders_that_write() {
    let (x, home) = (crate::or_skip!(xvfb::Xvfb::start(1024, 640)), Home::new());
    let _editor = crate::editor::open(&x, &home, "edit", "Untitled");
    x.xdotool("mousemove 500 300");
    for keys in ["key t", "type Hi", "key Return", "click 1", "key ctrl+l", "type Mine"] {
        x.press(keys);
    }
    x.xdotool("key Return");
    eventually("it is saved", || crate::editor::title(&x) == "Mine – lifescreen");
    write(&home, "Hi");
    assert_eq!(cells(&home, "mine -n 3000"), cells(&home, "text.rle -n 3000"));
}
