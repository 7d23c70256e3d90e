//! `simulate`, and the other worlds' files.

use crate::or_skip;
use crate::support::*;

#[test]
fn a_seed_gives_one_ecosystem_on_every_platform() {
    let census = Home::new().run("simulate ecosystem -n 100 --seed 1 --size 40x30").succeeded();
    let lines: Vec<&str> = census.lines().collect();
    assert_eq!(
        lines[..2],
        ["cycle,plants,herbivores,carnivores,species,births,deaths,energy", "0,1,0,0,1,0,0,8.11"]
    );
    assert_eq!(lines.last(), Some(&"100,321,64,0,7,87,78,1973.68"));
}

#[test]
fn laws_come_from_the_settings_or_a_file_and_an_extinction_ends_the_census() {
    let home = Home::new();
    home.write_own("config.toml", "[ecosystem]\nsunlight = 0");
    assert!(home.run("simulate ecosystem -n 50").succeeded().ends_with("\n1,0,0,0,0,0,1,0.00\n"));
    home.write("laws.txt", "\u{feff}# Windows\r\n10; 0.5; 2; 2; 100; 4; 0; 0\r\n");
    assert!(
        home.run("simulate ecosystem -n 2 --laws laws.txt")
            .succeeded()
            .ends_with("\n2,1,0,0,1,0,0,15.75\n")
    );
    home.write("laws.txt", "10; 0; 2; 2; 100; 4; 0; 0");
    for command in ["simulate ecosystem -n 2", "render -o a.png"] {
        home.run(&format!("{command} --laws laws.txt"))
            .failed(1, &["laws.txt:1", "speed-coefficient", "zero"]);
    }
}

#[test]
fn a_faulty_habitat_in_the_settings_leaves_a_built_in_one_playing() {
    let home = Home::new();
    home.write_own("config.toml", "world = 'species'\nhabitat = 'mine.toml'\ncaption = false");
    home.write_own("mine.toml", "grid = 'triangle'");
    home.run("render --size 200x100 --at 0 -o a.png")
        .failed(0, &["warning", "mine.toml:1", "triangle"]);
    assert!(Picture::from_png(&std::fs::read(home.path.join("a.png")).unwrap()).dark() < 200 * 100);
}

#[test]
fn a_run_resumed_from_its_final_board_ends_as_an_unbroken_one() {
    let home = Home::new();
    for habitat in ["sexes", "poisoner", "hunt"] {
        for options in [
            "-n 40 --out whole",
            "-n 25 --out first",
            "-n 15 --initial first/Final.csv --out second",
        ] {
            assert!(
                home.run(&format!("simulate species {habitat} --seed 2 {options}"))
                    .succeeded()
                    .starts_with("generation,")
            );
        }
        assert!(
            home.read("second/Initial.csv") == home.read("first/Final.csv")
                && home.read("second/Final.csv") == home.read("whole/Final.csv")
        );
        assert!(home.read("whole/Final.csv").contains("o("), "{habitat}");
    }
}

#[test]
fn hex_and_four_neighbour_rules_give_gollys_populations() {
    or_skip!(has_programs(&["bgolly"]).then_some(()));
    let home = Home::new();
    let is_alive = |x: i32, y: i32| {
        (45..55).contains(&x) && (45..55).contains(&y) && (x * x + 3 * y * x + y) % 5 < 2
    };
    let rows = |cell: &dyn Fn(i32, i32) -> &'static str, end: &str| {
        (0..100).map(|y| (0..200).map(|x| cell(x, y)).collect::<String>() + end).collect::<String>()
    };
    home.write("board.csv", rows(&|x, y| if is_alive(x, y) { "o(a)," } else { "," }, "\n"));
    for (grid, rule) in
        [("hex", "B2/S34H"), ("hex", "B24/S12H"), ("cross", "B13/S012V"), ("cross", "B2/S013V")]
    {
        // Golly leans a hex grid to the right, where ours shifts every other row.
        let lean = |y: i32| if grid == "hex" { (y + 1) / 2 } else { 0 };
        let runs = rows(&|x, y| if is_alive(x - lean(y), y) { "o" } else { "b" }, "$\n");
        home.write("board.rle", format!("x = 200, y = 100, rule = {rule}\n{runs}!"));
        home.write("habitat.toml", format!("grid = '{grid}'\nedges = 'walls'\ninitial = 'board.csv'\n[[species]]\nrule = '{rule}'"));
        let golly = Finished::of(home.program("bgolly").args(["-i", "1", "-m", "30", "board.rle"]))
            .succeeded();
        let golly: Vec<String> = golly
            .lines()
            .filter_map(|line| line.split_once(": "))
            .map(|(_, count)| count.replace(',', ""))
            .collect();
        let ours = home.run("simulate species habitat.toml -n 30").succeeded();
        assert_eq!(
            ours.lines().skip(1).map(|line| line.split_once(',').unwrap().1).collect::<Vec<_>>(),
            golly[golly.len() - 31..],
            "{rule}"
        );
    }
}
