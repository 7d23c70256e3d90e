//! Non-totalistic and Generations rules, against Golly and from the command line.

use crate::support::golly::{gollys_population, population};
use crate::support::*;
use lifescreen::{Board, Cell, Life};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::BTreeSet;
use std::path::Path;

const GOLLYS_PATTERNS: &str = "/usr/share/golly/Patterns";
/// Hensel's, for each count of neighbours.
const LETTERS: [&str; 9] =
    ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

#[test]
fn gollys_patterns_of_both_families_have_its_populations_and_it_reads_what_we_write() {
    if !has_programs(&["bgolly"]) || !has("Golly's patterns", Path::new(GOLLYS_PATTERNS).is_dir()) {
        return;
    }
    let home = Home::new();
    let mut count = 0;
    for (folder, algorithm) in [("Generations", "Generations"), ("Non-Totalistic", "QuickLife")] {
        for item in walkdir::WalkDir::new(Path::new(GOLLYS_PATTERNS).join(folder)) {
            let file = item.unwrap().into_path();
            if !file.extension().is_some_and(|extension| extension == "rle" || extension == "mcl") {
                continue;
            }
            let expected = gollys_population(&home, algorithm, &file, 150);
            assert_eq!(
                population(&home, &format!("{} -n 150", file.display())),
                expected,
                "{}",
                file.display()
            );
            let format = if count % 2 == 0 || algorithm == "QuickLife" { "rle" } else { "mc" };
            let written = home.run(&format!("step {} -n 140 --format {format}", file.display()));
            let written = home.write(format!("written.{format}"), written.succeeded());
            assert_eq!(
                gollys_population(&home, algorithm, &written, 10),
                expected,
                "{}",
                file.display()
            );
            count += 1;
        }
    }
    assert!(count >= 31);
}

/// One half of a rule. It adds each letter that it takes to `used`, as in `B2a`.
fn random_half(half: char, share: f64, random: &mut Pcg64, used: &mut BTreeSet<String>) -> String {
    let mut text = String::new();
    for (count, letters) in LETTERS.iter().enumerate().skip(usize::from(half == 'B')) {
        let chosen: String = letters.chars().filter(|_| random.random_bool(share)).collect();
        used.extend(chosen.chars().map(|letter| format!("{half}{count}{letter}")));
        if !chosen.is_empty() || (letters.is_empty() && random.random_bool(share)) {
            text += &format!("{count}{chosen}");
        }
    }
    text
}

#[test]
fn random_rules_with_every_letter_give_gollys_populations_on_every_kind_of_edge() {
    if !has_programs(&["bgolly"]) {
        return;
    }
    let home = Home::new();
    let mut random = Pcg64::seed_from_u64(1);
    for states in [[2; 4], [3, 4, 19, 256]] {
        let mut used = BTreeSet::new();
        for round in 0..24 {
            let births = random_half('B', 0.3, &mut random, &mut used);
            let survivals = random_half('S', 0.45, &mut random, &mut used);
            let (algorithm, rule) = match states[round % 4] {
                2 => ("QuickLife", format!("B{births}/S{survivals}")),
                states => ("Generations", format!("{survivals}/{births}/{states}")),
            };
            let board = ["", ":T70,37", ":P67,40"][round % 3];
            let mut row = || {
                (0..60)
                    .map(|_| if random.random_bool(0.45) { 'o' } else { 'b' })
                    .collect::<String>()
            };
            let rows: Vec<String> = (0..35).map(|_| row()).collect();
            let file = home.write(
                "soup.rle",
                format!("x = 60, y = 35, rule = {rule}{board}\n{}!\n", rows.join("$\n")),
            );
            let expected = gollys_population(&home, algorithm, &file, 40);
            assert_eq!(population(&home, "soup.rle -n 40"), expected, "{rule}{board}");
            if (algorithm, board) == ("QuickLife", "") {
                assert_eq!(
                    population(&home, "soup.rle -n 40 --engine hashlife"),
                    expected,
                    "{rule}"
                );
            }
        }
        assert_eq!(used.len(), 2 * LETTERS.concat().len());
    }
}

#[test]
fn rules_with_b0_give_gollys_cells_on_every_kind_of_edge_and_from_an_odd_generation() {
    if !has_programs(&["bgolly"]) {
        return;
    }
    let home = Home::new();
    let mut random = Pcg64::seed_from_u64(2);
    let cells = |arguments: &str| {
        let rle = home.run(&format!("step {arguments} --format rle")).succeeded();
        let runs = rle.lines().filter(|line| !line.starts_with(['#', 'x']));
        let coords = home.write("cells.rle", runs.collect::<String>());
        let cells = home.run(&format!("step {} -n 0", coords.display())).succeeded();
        cells.split_once("\nx =").unwrap().1.to_owned()
    };
    let mut rules =
        ["B03/S23", "B0123478/S01234678", "B026/S1", "B017/S018"].map(String::from).to_vec();
    for _ in 0..8 {
        let births = random_half('B', 0.5, &mut random, &mut BTreeSet::new());
        let survivals = random_half('S', 0.5, &mut random, &mut BTreeSet::new());
        rules.push(format!("B0{births}/S{survivals}"));
    }
    for (rule, board) in
        rules.iter().flat_map(|rule| ["", ":T70,37", ":P67,40"].map(|board| (rule, board)))
    {
        let mut row = || (0..60).map(|_| if random.random_bool(0.4) { 'o' } else { 'b' }).collect();
        let rows: Vec<String> = (0..35).map(|_| row()).collect();
        let text = format!("x = 60, y = 35, rule = {rule}{board}\n{}!\n", rows.join("$\n"));
        home.write("soup.rle", text);
        let golly = |file: &str, generation: &str| {
            let mut command = home.program("timeout");
            command.args([
                "60",
                "bgolly",
                "-a",
                "QuickLife",
                "-m",
                generation,
                "-o",
                "golly.rle",
                file,
            ]);
            Finished::of(&mut command).succeeded();
            cells("golly.rle -n 0")
        };
        let expected = golly("soup.rle", "21");
        assert_eq!(cells("soup.rle -n 21"), expected, "{rule}{board}");
        for format in ["mc", "rle"] {
            let written = home.run(&format!("step soup.rle -n 9 --format {format}")).succeeded();
            home.write("odd.rle", written);
            assert_eq!(cells("odd.rle -n 12"), expected, "{rule}{board} as {format}");
        }
        if !rule.ends_with('8') {
            assert_eq!(golly("odd.rle", "13"), expected, "{rule}{board}");
        } else if board.is_empty() {
            assert_eq!(cells("soup.rle -n 21 --engine hashlife"), expected, "{rule}");
        }
    }
}

#[test]
fn a_rule_with_b0_plays_everywhere_or_is_refused_by_its_cause() {
    let home = Home::new();
    assert_eq!(population(&home, "acorn --rule AntiLife -n 5206"), "633");
    home.run("step glider --rule B03/S23 --engine hashlife").failed(1, &["B0", "S8"]);
    home.run("step glider --rule B03/S23 --format cells").failed(1, &["odd generation"]);
    home.run("step glider --rule 23/03/3").failed(1, &["two states", "B0"]);
    for options in ["--pattern acorn", "--pattern acorn --edges walls", "--world soup"] {
        let render = format!("render {options} --rule B026/S1 --size 160x90 --at 3 --no-caption");
        assert_eq!(home.run(&format!("{render} --seed 1 -o a.png")).err, "");
        assert!(Picture::from_png(&std::fs::read(home.path.join("a.png")).unwrap()).bright() > 0);
    }
}

#[test]
fn the_library_runs_a_generations_rule() {
    let mut life =
        Life::new([Cell::new(0, 0), Cell::new(1, 0)], "/2/3".parse().unwrap(), Board::PLANE);
    life.step();
    assert_eq!([-1, 0, 1].map(|y| life.state(Cell::new(0, y))), [1, 2, 1]);
    assert_eq!((life.population(), life.flips().len()), (6, 4));
}

#[test]
fn step_keeps_dying_cells_or_says_that_it_cannot() {
    let home = Home::new();
    home.write("ship.rle", "x = 2, y = 2, rule = B2/S/C3\n2A$2B!");
    assert!(
        home.run("step ship.rle -n 9").succeeded().ends_with("x = 2, y = 2, rule = /2/3\n2A$2B!\n")
    );
    assert_eq!(
        home.run("step ship.rle -n 9 --format coords").succeeded(),
        "0,-9\n1,-9\n0,-8\n1,-8\n"
    );
    home.run("step ship.rle --format cells").failed(1, &["dying cells"]);
    home.run("step ship.rle --engine hashlife").failed(1, &["two states"]);
    home.run("step glider --rule R5,C0,M1,S34..58,B34..45,NM").failed(1, &["Larger than Life"]);
    home.run("render --rule WireWorld -o a.png").failed(2, &["WireWorld", "rule tables"]);
    home.run("patterns add ship.rle").succeeded();
    assert_eq!(
        home.run("patterns show ship --json").json()["caption"],
        "c spaceship · Brian's Brain (/2/3)"
    );
}

#[test]
fn an_apgcode_works_where_a_name_does() {
    let home = Home::new();
    assert_eq!(population(&home, "xq4_153 -n 30"), "5");
    assert_eq!(population(&home, "xq1_03_3 --rule \"Brian's Brain\" -n 30"), "4");
    assert_eq!(home.run("patterns show glider --json").json()["apgcode"], "xq4_153");
    assert!(home.run("patterns show acorn --json").json().get("apgcode").is_none());
    home.run("step xs4_3").failed(1, &["xs4_3", "2 cells"]);
    home.run("step xq4_153.rle").failed(1, &["no file or pattern"]);

    let picture = |options: &str| {
        let finished = home
            .run(&format!("render {options} --seed 1 --size 160x90 --at 3 --no-finale -o a.png"));
        assert_eq!(finished.err, "");
        std::fs::read(home.path.join("a.png")).unwrap()
    };
    assert!(picture("--pattern xp2_7") == picture("--only xp2_7"));
    assert!(picture("--pattern pulsar") == picture("--only pulsar --only glider --skip xq4_153"));
    assert!(
        picture("--pattern glider")
            == picture(
                "--only pulsar --only glider --skip xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
            )
    );

    home.run("patterns add xs7_2596").succeeded();
    assert!(home.run("patterns list").succeeded().contains("xs7_2596"));
    home.run("patterns remove xs7_2596").succeeded();
}
