//! The program's size, and the CPU time of a first build, against release 0.1.

use crate::bench::{Bench, verdict};
use crate::peers;
use std::path::{Path, PathBuf};

const MOST_MEGABYTES: f64 = 16.0;
const MOST_OF_THE_TIME: f64 = 2.0 / 3.0;

struct Build {
    seconds: f64,
    megabytes: f64,
}

pub fn table(bench: &Bench) {
    // This build of 0.1 is kept, as the other parts need one.
    let former_source = peers::source_of_0_1();
    _ = std::fs::remove_dir_all(former_source.join("target"));
    let former = build(&former_source, former_source.join("target"));
    let ours = build(Path::new(peers::PROJECT), bench.path("ours"));
    let share = ours.seconds / former.seconds;
    println!("| A first release build | lifescreen | 0.1 | Share | Target |");
    println!("|---|---|---|---|---|");
    println!(
        "| CPU time | {:.0} s | {:.0} s | {share:.2} | {MOST_OF_THE_TIME:.2} {} |",
        ours.seconds,
        former.seconds,
        verdict(share <= MOST_OF_THE_TIME)
    );
    println!(
        "| The program | {:.1} MB | {:.1} MB | {:.2} | {MOST_MEGABYTES} MB {} |",
        ours.megabytes,
        former.megabytes,
        ours.megabytes / former.megabytes,
        verdict(ours.megabytes <= MOST_MEGABYTES)
    );
}

fn build(source: &Path, target: PathBuf) -> Build {
    peers::run(&mut peers::cargo(source, &["fetch"]));
    let before = seconds_of_ended_children();
    peers::build_release(source, &target);
    let seconds = seconds_of_ended_children() - before;
    let program = std::fs::metadata(target.join("release/lifescreen")).expect("a program");
    Build { seconds, megabytes: program.len() as f64 / 1e6 }
}

/// `cutime` and `cstime` in proc(5), which are the 14th and 15th fields after the name.
fn seconds_of_ended_children() -> f64 {
    let status = std::fs::read_to_string("/proc/self/stat").expect("Linux");
    let (_, fields) = status.rsplit_once(") ").expect("a name in brackets");
    let times = fields.split(' ').skip(13).take(2);
    let ticks: f64 = times.map(|field| field.parse::<f64>().expect("a number")).sum();
    ticks / rustix::param::clock_ticks_per_second() as f64
}
