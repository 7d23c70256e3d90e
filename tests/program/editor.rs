//! The editor, with a real mouse and keyboard.

use crate::or_skip;
use crate::support::xvfb::Xvfb;
use crate::support::*;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

const NEWBORN: u32 = 0x9f_d8_ff;
const OLDER: u32 = 0x24_50_d8;

fn title_of(x: &Xvfb, window: u32) -> String {
    let name = x.connection.intern_atom(false, b"_NET_WM_NAME").unwrap().reply().unwrap().atom;
    let property = x.connection.get_property(false, window, name, AtomEnum::ANY, 0, 99).unwrap();
    let bytes = property.reply().map(|property| property.value).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

pub fn title(x: &Xvfb) -> String {
    x.windows().first().map_or(String::new(), |window| title_of(x, *window))
}

pub fn open(x: &Xvfb, home: &Home, arguments: &str, name: &str) -> Process {
    let editor = x.launch(home, arguments);
    eventually("the editor is up", || title(x) == format!("{name} – lifescreen"));
    editor
}

#[test]
fn a_glider_is_drawn_stepped_and_saved_and_the_saver_plays_it() {
    let (x, home) = (or_skip!(Xvfb::start(1024, 640)), Home::new());
    home.write_own("config.toml", "glow = 0");
    let mut editor = open(&x, &home, "edit", "Untitled");
    for (column, row) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        x.xdotool(&format!("mousemove {} {} click 1", 400 + 16 * column, 200 + 16 * row));
    }
    eventually("it is edited", || title(&x).contains("(edited)"));
    assert_eq!(x.screenshot().count(OLDER), 0);
    x.press("key period");
    assert!(x.screenshot().count(OLDER) > 300 && x.screenshot().count(NEWBORN) > 200);

    x.press("key ctrl+q");
    x.press("key Escape");
    assert!(editor.is_running(), "closing with unsaved work asks first");
    x.press("key ctrl+l");
    x.press("type 'My glider'");
    x.xdotool("key Return");
    eventually("it is saved", || title(&x) == "My glider – lifescreen");
    x.xdotool("key ctrl+q");
    assert!(editor.ended().success());

    let _saver = x.launch(
        &home,
        "run --no-builtin --cell-size 20 --rate 0.001 --no-caption --stats stats.jsonl",
    );
    eventually("the saver plays it", || x.screenshot().cells(20) == ".O. ..O OOO");
    assert_eq!(home.events("scene")[0]["name"], "My glider");
}

#[test]
fn an_eater_in_a_guns_stream_is_identified_added_to_the_saver_and_exported_as_a_loop() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let _editor = open(&x, &home, "edit 'Gosper Glider Gun'", "Gosper Glider Gun");
    let [eater_button, in_the_stream, apgcode] = ["57 154", "742 462", "260 582"];
    x.press(&format!("mousemove {eater_button} click 1"));
    x.press(&format!("mousemove {in_the_stream}"));
    x.press("click 1");
    x.press("key g");
    x.press("type 120");
    x.press("key Return");

    // A click copies the apgcode that the editor shows, and that becomes the name.
    x.press(&format!("mousemove {apgcode} click 1"));
    x.press("key ctrl+l");
    x.press("key ctrl+v");
    x.xdotool("key Return");
    eventually("it is a period-30 oscillator", || title(&x).starts_with("xp30_"));
    let name = title(&x).split(' ').next().unwrap().to_owned();
    assert!(home.read(home.own("patterns.plist")).contains(&name));
    let saved = home.run(&format!("step {name} -n 120")).succeeded();
    home.write("later.rle", saved);
    assert_eq!(home.run("patterns show later.rle --json").json()["apgcode"], name);

    x.press("key ctrl+e");
    x.press("type loop");
    x.xdotool("key Return");
    let gif = home.path.join("loop.gif");
    eventually("it is exported", || gif.exists());
    assert_eq!(crate::render::gif_pictures(&std::fs::read(gif).unwrap()).len(), 30);
}

#[test]
fn what_one_editor_copies_another_pastes() {
    let (x, home) = (or_skip!(Xvfb::start(1024, 640)), Home::new());
    let _first = open(&x, &home, "edit Acorn", "Acorn");
    x.press("key ctrl+c");
    let _second = x.launch(&home, "edit");
    let titles = || x.windows().iter().map(|window| title_of(&x, *window)).collect::<Vec<_>>();
    eventually("the second is up", || titles().contains(&"Untitled – lifescreen".to_owned()));
    x.press("key ctrl+v");
    eventually("it has the pattern", || titles() == ["Acorn – lifescreen"; 2]);
}

#[test]
fn a_file_is_opened_edited_and_saved_in_its_format_and_the_editor_then_rests() {
    let (x, home) = (or_skip!(Xvfb::start(1024, 640)), Home::new());
    home.write("row.cells", "!Name: Row\n!A note.\nOOO\n");
    let editor = open(&x, &home, "row.cells", "Row");
    x.xdotool("key period key ctrl+s");
    eventually("it is saved", || home.read("row.cells") == "!Name: Row\n!A note.\nO\nO\nO\n");
    let wakes = || {
        std::fs::read_to_string(format!("/proc/{}/status", editor.0.id()))
            .unwrap()
            .lines()
            .find(|line| line.starts_with("voluntary"))
            .unwrap()
            .to_owned()
    };
    eventually("it never wakes", || {
        let before = wakes();
        sleep(1.5);
        wakes() == before
    });
}

fn drafts(home: &Home) -> usize {
    let items = home.path.join(".local/state/lifescreen/recovery").read_dir();
    let paths = items.into_iter().flatten().flatten().map(|item| item.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).count()
}

#[test]
fn work_that_a_kill_cut_short_is_offered_at_the_next_start() {
    let (x, home) = (or_skip!(Xvfb::start(1024, 640)), Home::new());
    home.write("row.cells", "!Name: Row\nOOO\n");
    let mut editor = open(&x, &home, "row.cells", "Row");
    x.xdotool("mousemove 300 150 click 1");
    eventually("there is a draft", || drafts(&home) == 1);
    editor.signal(rustix::process::Signal::KILL);
    editor.ended();
    eventually("its window has gone", || x.windows().is_empty());

    let _editor = open(&x, &home, "edit", "Untitled");
    x.press("key Return");
    eventually("it is restored", || title(&x) == "Row (edited) – lifescreen");
    x.xdotool("key ctrl+s");
    eventually("it is saved", || {
        home.read("row.cells").matches('O').count() == 4 && drafts(&home) == 0
    });
    assert_eq!(home.read(home.own("removed/row.cells")), "!Name: Row\nOOO\n");
}

#[test]
fn a_painted_habitat_is_offered_after_a_kill_too() {
    let (x, home) = (or_skip!(Xvfb::start(1024, 640)), Home::new());
    home.write(
        "pond.toml",
        "name = 'Pond'\ninitial = 'pond.csv'\n[[species]]\nname = 'Newt'\nrule = 'B3/S23'",
    );
    home.write("pond.csv", "empty,empty,empty\n".repeat(3));
    let mut editor = open(&x, &home, "edit pond.toml", "Pond");
    x.xdotool("mousemove 470 320 click 1");
    eventually("there is a draft", || drafts(&home) == 1);
    editor.signal(rustix::process::Signal::KILL);
    editor.ended();
    eventually("its window has gone", || x.windows().is_empty());

    let _editor = open(&x, &home, "edit", "Untitled");
    x.press("key Return");
    eventually("it is restored", || title(&x) == "Pond (edited) – lifescreen");
    x.xdotool("key ctrl+s");
    eventually("it is saved", || home.read("pond.csv").contains("o(a,") && drafts(&home) == 0);
}

#[test]
fn the_dialog_asks_for_the_author_and_a_deletion_is_undone() {
    let (x, home) = (or_skip!(Xvfb::start(1280, 720)), Home::new());
    let _editor = open(&x, &home, "edit Acorn", "Acorn");
    let plist = || home.read(home.own("patterns.plist"));
    x.press("mousemove 300 150 click 1");
    x.press("key ctrl+l");
    x.press("type '0 Mine'");
    x.press("key Tab");
    x.press("type Ann");
    x.press("key Return");
    let added = plist();
    assert!(added.contains("0 Mine</key> <!-- by Ann -->") && !added.contains("Corderman"));

    let [delete_first, undo] = ["1126 154", "960 570"];
    x.press(&format!("mousemove {delete_first} sleep 0.2 click 1"));
    x.press("key Return");
    assert!(!plist().contains("Mine"));
    x.xdotool(&format!("mousemove {undo} sleep 0.2 click 1"));
    eventually("it is back", || plist() == added);
}
