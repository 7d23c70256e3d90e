//! The whole saver with its display server, against xscreensaver's cloudlife.

use crate::bench::{self, Bench, PROGRAM, verdict};
use crate::desktop::Desktop;
use crate::process::Process;
use std::thread::sleep;
use std::time::{Duration, Instant};

const CLOUDLIFE: &str = "/usr/libexec/xscreensaver/cloudlife";
const FULL_HD: &str = "1920x1080";
const ULTRA_HD: &str = "3840x2160";
const SCENES: usize = 10;
const SHOW_TIME: Duration = Duration::from_secs(20 * SCENES as u64);

fn play(bench: &Bench, size: &str, flags: &str) -> Desktop {
    Desktop::start(bench, size, PROGRAM, &format!("run --seed 1 {flags}"))
}

fn cloudlife(bench: &Bench, size: &str) -> Desktop {
    Desktop::start(bench, size, CLOUDLIFE, "--root")
}

fn print_heading() {
    println!("| CPU of program and display server | lifescreen | Peer | Share | Target |");
    println!("|---|---|---|---|---|");
}

/// A load that is taken before its proof, as looking at the screen is work for the server.
#[derive(Clone, Copy)]
struct Load(f64);

/// Each with the scenes that it must have played. A peer without statistics has none.
fn proven_loads<const N: usize>(desktops: [(&Desktop, usize); N]) -> [Load; N] {
    let loads = desktops.map(|(desktop, _)| Load(desktop.load()));
    for (desktop, scenes) in desktops {
        if scenes == 0 { desktop.prove_lit() } else { desktop.prove_played(scenes) }
    }
    loads
}

fn print_row(title: &str, Load(ours): Load, Load(theirs): Load, target: f64) {
    println!(
        "| {title} | {ours:.2}% | {theirs:.2}% | {:.2} | {target} {} |",
        ours / theirs,
        verdict(ours <= theirs * target)
    );
}

/// The shows of one size play at the same time as their peer, so all meet the same conditions.
pub fn table(bench: &Bench) {
    let [first_frame, _] = crate::start::median_and_worst_wait(bench, "");
    let on_battery = |size: &str| Desktop::start_on_battery(bench, size, PROGRAM, "run --seed 1");
    print_heading();

    let peer = cloudlife(bench, FULL_HD);
    let default = play(bench, FULL_HD, "");
    let plain = play(bench, FULL_HD, "--no-finale");
    let battery = on_battery(FULL_HD);
    let classic = play(bench, FULL_HD, "--theme classic --camera still");
    let [wayland, keyless] = [true, false].map(|has_keyboard| {
        Desktop::start_on_wayland(bench, FULL_HD, has_keyboard, "run --seed 1")
    });
    sleep(SHOW_TIME);
    let [ours, on_wayland, theirs] =
        [&default, &wayland, &peer].map(|desktop| desktop.program.peak_mebibytes());
    let loads = proven_loads([
        (&peer, 0),
        (&default, SCENES),
        (&battery, SCENES),
        (&classic, SCENES),
        (&wayland, SCENES),
        (&keyless, SCENES),
        (&plain, SCENES),
    ]);
    drop((peer, default, battery, classic, wayland, keyless, plain));
    let [peer, default, battery, classic, wayland, keyless, plain] = loads;
    print_row("Default, 1920x1080", default, peer, 0.4);
    print_row("The same on a battery", battery, peer, 0.2);

    print_row("With no finale", plain, peer, 0.4);
    print_row("classic with a still camera", classic, peer, 0.1);
    print_row("Default on Wayland, against the same on X11", wayland, default, 1.25);
    print_row("That with no keyboard", keyless, default, 1.25);

    let peer = cloudlife(bench, ULTRA_HD);
    let default = play(bench, ULTRA_HD, "");
    let battery = on_battery(ULTRA_HD);
    sleep(SHOW_TIME);
    let [peer, default, battery] =
        proven_loads([(&peer, 0), (&default, SCENES), (&battery, SCENES)]);
    print_row("Default, 3840x2160", default, peer, 0.4);
    print_row("The same on a battery", battery, peer, 0.2);
    println!(
        "\nPeak resident memory at 1920x1080: {ours:.1} MiB (48 {}); on Wayland: \
         {on_wayland:.1} (a quarter more {}); cloudlife: {theirs:.1}",
        verdict(ours <= 48.0),
        verdict(on_wayland <= ours * 1.25)
    );
    println!("The first frame: {first_frame:.0} ms (100 {})", verdict(first_frame <= 100.0));
}

/// The other themes and worlds, against cloudlife.
pub fn themes_and_worlds(bench: &Bench) {
    let sizes = [FULL_HD, ULTRA_HD].map(|size| {
        let start = |theme: &'static str| (theme, play(bench, size, &format!("--theme {theme}")));
        (size, cloudlife(bench, size), Vec::from_iter(bench::themes().map(start)))
    });
    let worlds = [("soup", 120), ("ecosystem", 180), ("species", 40)].map(|(world, seconds)| {
        (world, play(bench, FULL_HD, &format!("--world {world} --seconds {seconds}")))
    });
    sleep(SHOW_TIME);
    print_heading();
    let peers = proven_loads(sizes.each_ref().map(|(_, peer, _)| (peer, 0)));
    for ((size, _, themes), peer) in sizes.iter().zip(peers) {
        let loads = themes.iter().map(|(theme, show)| (theme, proven_loads([(show, SCENES)])[0]));
        let (theme, load) = loads.max_by(|a, b| a.1.0.total_cmp(&b.1.0)).expect("a theme");
        print_row(&format!("Costliest theme ({theme}), {size}"), load, peer, 1.0);
    }
    for (world, desktop) in &worlds {
        let [load] = proven_loads([(desktop, 1)]);
        print_row(&format!("The {world} world, {FULL_HD}"), load, peers[0], 1.0);
    }
}

pub fn soup(bench: &Bench) {
    bench.write_rle("soup", &bench::soup(3840, 2160, 1), "B3/S23");
    let desktop = Desktop::start(
        bench,
        "3840x2160",
        PROGRAM,
        "run --pattern soup.rle --cell-size 1 --rate 60 --edges wrap --no-caption",
    );
    let generation = || {
        desktop.events("frame").last().and_then(|frame| frame["generation"].as_u64()).unwrap_or(0)
    };
    let has_begun = || !desktop.scenes().is_empty();
    while !has_begun() || generation() == 0 {
        assert!(desktop.launched.elapsed() < Duration::from_secs(30), "the soup does not start");
        sleep(Duration::from_millis(10));
    }
    let (first, start, times) =
        (generation(), Instant::now(), [&desktop.program, &desktop.server].map(Process::cpu_time));
    sleep(Duration::from_secs(10));
    let [ours, server] = [(&desktop.program, times[0]), (&desktop.server, times[1])]
        .map(|(process, before)| (process.cpu_time() - before).div_duration_f64(start.elapsed()));
    let rate = (generation() - first) as f64 / start.elapsed().as_secs_f64();
    desktop.prove_played(1);
    println!(
        "A soup of 3840x2160: {rate:.1} generations a second, with {:.0}% of a core and {:.0}% in the X server (60 within a core {})",
        ours * 100.0,
        server * 100.0,
        verdict(rate > 59.5 && ours < 1.0)
    );
}
