//! Adding, removing, checking and converting patterns.

use crate::or_skip;
use crate::support::*;

const SHIP: &str = "#N My <ship> & 船\n#O Somebody, 2020\nx = 5, y = 4\nbo2bo$o$o3bo$4o!\n";

#[test]
fn a_pattern_is_added_found_by_name_and_removed_without_touching_the_rest() {
    let home = Home::new();
    let typed = plist(&[("Slip", "O"), ("Hook", HOOK)])
        .replacen("0,0", "0,O", 1)
        .replace("<dict>", "<dict>\n  <!-- mine -->");
    home.write_own("patterns.plist", &typed);
    home.write("ship.rle", SHIP);
    assert!(home.run("patterns add ship.rle").succeeded().contains("added \"My <ship> & 船\""));
    let shown = home.run("patterns show 'my <ship> & 船' --json").json();
    assert_eq!((&shown["population"], &shown["credit"]), (&9.into(), &"Somebody, 2020".into()));

    home.run("patterns add ship.rle").failed(1, &["already have", "--replace"]);
    home.run("patterns add ship.rle --replace").succeeded();
    home.run("patterns remove 'MY <SHIP> & 船'").succeeded();
    assert_eq!(home.read(home.own("patterns.plist")), typed);
    home.run("patterns remove pulsar").failed(1, &["built in"]);
    home.run("patterns remove hok").failed(1, &["\"Hook\""]);
}

#[test]
fn a_pattern_of_another_rule_goes_in_the_folder() {
    let home = Home::new();
    home.write("seeds.rle", "x = 2, y = 1, rule = B2/S\n2o!");
    assert!(
        home.run("patterns add seeds.rle --name ../Seeds")
            .succeeded()
            .contains("no place for its rule")
    );
    assert!(home.own("patterns/---seeds.rle").is_file());
    assert_eq!(home.run("step ../seeds -n 100 --format population").succeeded(), "8\n");
    home.run("patterns remove ../seeds").succeeded();
    assert_eq!(home.own("patterns").read_dir().unwrap().count(), 0);
}

#[test]
fn a_plist_that_cannot_be_read_is_left_untouched() {
    let (home, broken) = (Home::new(), plist(&[("Hook", HOOK)]).replace("</array>", ""));
    home.write_own("patterns.plist", &broken);
    home.write("ship.rle", SHIP);
    for command in ["patterns add ship.rle", "patterns remove hook", "patterns check"] {
        home.run(command).failed(1, &["patterns.plist:5", "never closed"]);
    }
    assert_eq!(home.read(home.own("patterns.plist")), broken);
}

#[test]
fn adds_at_the_same_time_all_arrive() {
    let home = Home::new();
    home.write("ship.rle", SHIP);
    home.write_own("config.toml", "builtin = false");
    let add = |number: u32| {
        Process::start(
            home.command(&format!("patterns add ship.rle --name {number}"))
                .stdout(std::process::Stdio::null()),
        )
    };
    assert!((0..12).map(add).collect::<Vec<_>>().iter_mut().all(|adding| adding.ended().success()));
    assert_eq!(home.run("patterns list --json").json().as_array().unwrap().len(), 12);
}

#[test]
fn check_reports_every_problem_of_a_folder() {
    let home = Home::new();
    home.write("files/good.rle", SHIP);
    assert_eq!(home.run("patterns check files").succeeded(), "1 sound pattern, 0 problems\n");
    home.write(
        "files/two.plist",
        plist(&[("A", "OO")]).replace("0,0", "1.5,2").replace("1,0", "3,4,5"),
    );
    home.write("files/deeper/wires.rle", "x = 1, y = 1, rule = WireWorld\nA!");
    home.run("patterns check files missing")
        .failed(1, &["two.plist:6", "1.5,2", "two.plist:7", "3,4,5", "wires.rle:1", "missing"]);
}

#[cfg(unix)]
#[test]
fn edit_opens_a_starter_file_and_checks_it_afterwards() {
    let home = Home::new();
    assert_eq!(
        Finished::of(home.command("patterns edit").env("EDITOR", "true")).succeeded(),
        "1 sound pattern, 0 problems\n"
    );
    Finished::of(home.command("patterns edit").env("VISUAL", "sed -i.bak s/2,0/2,O/"))
        .failed(1, &["2,O"]);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let home = Home::new();
    let evil = "#N \u{1b}]0;title\u{7}\u{1b}[2J\n#O \u{9b}2J\n3o!";
    home.write_own("patterns/evil.rle", evil);
    home.write("evil.rle", evil);
    for command in ["patterns list", "patterns show evil.rle", "step evil.rle"] {
        assert!(
            !home.run(command).succeeded().contains(['\u{1b}', '\u{7}', '\u{9b}']),
            "{command}"
        );
    }
}

#[test]
fn step_takes_a_board_and_a_rule() {
    let home = Home::new();
    let coords =
        |options: &str| home.run(&format!("step glider --format coords {options}")).succeeded();
    assert_eq!(coords("-n 7 --board 4x4 --edges walls"), "2,2\n3,2\n2,3\n3,3\n");
    assert_eq!(coords("-n 140 --board 7x5 --edges wrap"), coords("-n 0"));
    assert_eq!(coords("-n 1 --rule B/S"), "");
    assert!(
        home.run("step glider -n 0")
            .succeeded()
            .ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
    );
    home.run("step glider --board 2x2 --edges walls").failed(1, &["does not fit its 2x2 board"]);
    home.run("step glider --rule B3/S23H").failed(1, &["B3/S23H"]);
    home.run("step glider --edges wrap").failed(2, &["--board"]);
}

#[test]
fn golly_reads_our_rle_and_agrees_after_a_hundred_generations() {
    or_skip!(has_programs(&["bgolly"]).then_some(()));
    let home = Home::new();
    for options in [
        "acorn",
        "spacefiller",
        "'gosper glider gun'",
        "acorn --rule B36/S23",
        "acorn --board 21x9 --edges walls",
        "acorn --board 20x11",
    ] {
        home.write("ours.rle", home.run(&format!("step {options} -n 3")).succeeded());
        let golly =
            Finished::of(home.program("bgolly").args(["-m", "100", "ours.rle"])).succeeded();
        let population =
            golly.lines().last().unwrap().strip_prefix("100: ").unwrap().replace(',', "");
        assert_eq!(
            home.run(&format!("step {options} -n 103 --format population")).succeeded().trim(),
            population,
            "{options}"
        );
    }
}

#[test]
fn a_note_and_an_author_are_kept_in_the_plist_until_they_are_replaced() {
    let home = Home::new();
    home.write("a.rle", "#N Mine\n#C Three in a row. More words.\n3o!");
    let note = |name: &str| {
        let shown = home.run(&format!("patterns show --json {name}")).succeeded();
        serde_json::from_str::<serde_json::Value>(&shown).unwrap()["note"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    home.run("patterns add a.rle").succeeded();
    assert_eq!(note("Mine"), "Three in a row");
    home.run("patterns add a.rle --replace --by Ann --note 'It <blinks> --> & so on'").succeeded();
    assert_eq!(note("Mine"), "It <blinks> –> & so on");
    home.write("b.rle", "#N Mine\n3o!");
    home.run("patterns add b.rle --replace").succeeded();
    let plist = home.read(home.own("patterns.plist"));
    assert!(
        plist.contains("<!-- by Ann --> <!-- note: It <blinks>")
            && plist.matches("note:").count() == 1,
        "{plist}"
    );
    home.run("patterns add b.rle --replace --note ''").succeeded();
    assert_eq!(note("Mine"), "Repeats every 2 steps, and so goes on for ever");
}
