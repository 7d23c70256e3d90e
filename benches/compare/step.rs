//! The step against lifelib's and Golly's.

use crate::bench::{self, Bench, PROGRAM, own_cpu_time, soup, verdict};
use crate::peers;
use crate::process::Process;
use lifescreen::{Board, Cell, Life, Rule};
use std::time::Duration;

const RUNS: usize = 9;
const BREEDER: &str = "/usr/share/golly/Patterns/Life/Breeders/breeder.lif";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";

struct Work {
    title: &'static str,
    cells: Vec<Cell>,
    rule: &'static str,
    /// Golly's that can run the rule. The fastest counts.
    algorithms: &'static [&'static str],
    board: Board,
    generations: u64,
    /// Against Golly.
    target: f64,
}

impl Work {
    /// The CPU time of our steps, and the final population.
    fn run(&self) -> (Duration, u64) {
        let rule: Rule = self.rule.parse().expect("a rule");
        let mut life = Life::new(self.cells.iter().copied(), rule, self.board);
        let start = own_cpu_time();
        for _ in 0..self.generations {
            life.step();
        }
        (own_cpu_time() - start, life.population())
    }
}

pub fn table(bench: &Bench) {
    let work = |title: &'static str, cells: Vec<Cell>, generations: u64, target: f64| Work {
        title,
        cells,
        rule: "B3/S23",
        algorithms: &["QuickLife"],
        board: Board::PLANE,
        generations,
        target,
    };
    let soup = soup(1920, 1080, 1);
    let mut ash = Life::new(soup.clone(), Rule::CONWAY, Board::PLANE);
    ash.advance(10_000);
    bench::write(&bench.path("gun.rle"), GUN);
    // Each with its target against lifelib.
    let works = [
        (work("35% soup of 1920×1080, on the plane", soup.clone(), 1_000, 3.0), 2.0),
        (work("Gosper's breeder", bench.cells(BREEDER), 5_000, 3.0), 2.0),
        (work("Acorn, to its end", bench.cells("acorn"), 5_206, 1.5), 1.5),
        (work("Gosper glider gun", bench.cells("gun.rle"), 20_000, 1.5), 1.5),
        (work("That soup's ash after 10,000", ash.cells(), 1_000, 1.5), 1.5),
    ];

    print_heading("The step", "lifelib");
    let lifelib = peers::lifelib();
    for (work, target) in &works {
        print_row(work, race_lifelib(bench, work, &lifelib), *target);
    }

    println!();
    print_heading("The step", "QuickLife");
    let torus = Work {
        board: Board::torus(1920, 1080),
        ..work("The soup on a torus, against the plane", soup.clone(), 1_000, 6.0)
    };
    let high_life = Work { rule: "B36/S23", ..work("The soup under B36/S23", soup, 1_000, 1.5) };
    for work in works.iter().map(|(work, _)| work).chain([&torus, &high_life]) {
        print_row(work, race_golly(bench, work), work.target);
    }
}

/// Each rule with the side of its soup. Those that fill the plane for good get a smaller one.
pub fn other_rules(bench: &Bench) {
    print_heading("A 35% soup", "bgolly");
    for (title, rule, side, generations) in [
        ("Just Friends, B2-a/S12", "B2-a/S12", 1_024, 1_000),
        ("tlife, B3/S2-i34q", "B3/S2-i34q", 1_024, 1_000),
        ("One that stays lively, B37/S2-i34q", "B37/S2-i34q", 1_024, 1_000),
        ("One that explodes, B2-ae3/S23", "B2-ae3/S23", 1_024, 1_000),
        ("Snowflakes, with 17 letters", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 1_024, 1_000),
        (
            "A random rule with 41 letters",
            "B2ik3aeknr4cjqtw5aiy6ck7c/S1e2ckn3aejqy4aeirtz5cjkr6ae7e",
            1_024,
            1_000,
        ),
        ("Brian's Brain, /2/3", "/2/3", 512, 300),
        ("Star Wars, 345/2/4", "345/2/4", 512, 300),
        ("Non-totalistic, with 256 states", "23-a4i/2-a3/256", 512, 300),
    ] {
        let algorithms: &[&str] =
            if rule.starts_with('B') { &["QuickLife", "HashLife"] } else { &["Generations"] };
        let cells = soup(side, side, 1);
        let board = Board::PLANE;
        let work = Work { title, cells, rule, algorithms, board, generations, target: 1.5 };
        print_row(&work, race_golly(bench, &work), work.target);
    }
}

fn print_heading(subject: &str, peer: &str) {
    println!("| {subject} (generations) | lifescreen | {peer} | Speed | Target |");
    println!("|---|---|---|---|---|");
}

fn print_row(work: &Work, times: [Duration; 2], target: f64) {
    let [ours, theirs] = times.map(|time| time.as_secs_f64() * 1e3);
    let speed = theirs / ours;
    println!(
        "| {} ({}) | {ours:.1} ms | {theirs:.1} ms | {speed:.1}× | {target}× {} |",
        work.title,
        work.generations,
        verdict(speed >= target)
    );
}

/// Our best time and lifelib's, taking turns so that both meet the same noise.
fn race_lifelib(bench: &Bench, work: &Work, lifelib: &str) -> [Duration; 2] {
    bench.write_rle("work", &work.cells, work.rule);
    let rle = bench.output(PROGRAM, "step work.rle -n 0");
    let runs: String = rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect();
    bench::write(&bench.path("runs.txt"), &runs);
    let [mut ours, mut theirs] = [Duration::MAX; 2];
    for _ in 0..RUNS {
        let (time, population) = work.run();
        ours = ours.min(time);
        let printed = bench.output(lifelib, &format!("runs.txt {}", work.generations));
        let numbers: Vec<u64> = printed.split_whitespace().flat_map(str::parse).collect();
        theirs = theirs.min(Duration::from_nanos(numbers[0]));
        assert_eq!(numbers[1], population, "the populations differ: {}", work.title);
    }
    [ours, theirs]
}

/// The same for Golly.
fn race_golly(bench: &Bench, work: &Work) -> [Duration; 2] {
    bench.write_rle("work", &work.cells, work.rule);
    // One call for all generations, with no counting or printing, is Golly at its fastest.
    let golly_with = |algorithm: &str, generations: u64| {
        Process::measure(&mut bench.command(
            "bgolly",
            &format!("-a {algorithm} -q -q -i {} -m {generations} work.rle", generations.max(1)),
        ))
        .cpu_time
    };
    let algorithm = match work.algorithms {
        [only] => only,
        several => several
            .iter()
            .min_by_key(|algorithm| golly_with(algorithm, work.generations / 10))
            .unwrap_or(&""),
    };
    let golly = |generations: u64| golly_with(algorithm, generations);
    let [mut ours, mut theirs, mut loading] = [Duration::MAX; 3];
    let mut population = 0;
    for _ in 0..if *algorithm == "QuickLife" { RUNS } else { 2 } {
        let time: Duration;
        (time, population) = work.run();
        ours = ours.min(time);
        theirs = theirs.min(golly(work.generations));
        loading = loading.min(golly(0));
    }
    if work.board != Board::PLANE {
        bench.write_rle("work", &work.cells, &format!("{}:T1920,1080", work.rule));
    }
    let counted = bench
        .gollys_population(&format!("-a {algorithm} -i {0} -m {0} work.rle", work.generations));
    assert_eq!(counted, population.to_string(), "the populations differ: {}", work.title);
    [ours, theirs.saturating_sub(loading)]
}
