//! The wallpaper's commands and its own settings, the choice of monitors, and saving power.

use crate::or_skip;
use crate::support::bus::Bus;
use crate::support::sway::Sway;
use crate::support::xvfb::Xvfb;
use crate::support::*;
use serde_json::json;
use std::collections::HashMap;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use zbus::zvariant::OwnedValue;

const WALLPAPER: &str = "wallpaper --only pulsar --only tumbler --theme classic --rate 20 --no-caption --stats stats.jsonl";
const BLUE: u32 = 0x00_00_ff;

/// Of all its threads.
fn nanoseconds_run(process: &Process) -> u64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", process.0.id())).unwrap();
    let times = threads.filter_map(|thread| {
        std::fs::read_to_string(thread.unwrap().path().join("schedstat")).ok()
    });
    times.map(|times| times.split(' ').next().unwrap().parse::<u64>().unwrap()).sum()
}

fn check_commands(home: &Home, on_desktop: impl Fn(&mut Command) -> &mut Command) {
    let tell = |command: &str| {
        Finished::of(on_desktop(&mut home.command(&format!("wallpaper {command}"))))
    };
    tell("status").failed(1, &["no wallpaper"]);
    let mut wallpaper = Process::start(on_desktop(&mut home.command(WALLPAPER)));
    eventually("it plays", || home.events("frame").len() > 5);
    let last_scene = || home.events_with_stand_ins("scene").last().unwrap()["name"].clone();
    assert_eq!(tell("status").json(), json!({ "playing": true, "name": last_scene() }));

    assert_eq!(tell("pause").succeeded(), "");
    eventually("it takes no time at all", || {
        let before = nanoseconds_run(&wallpaper);
        sleep(2.5);
        nanoseconds_run(&wallpaper) == before
    });
    let scenes = home.events_with_stand_ins("scene").len();
    tell("next").succeeded();
    eventually("the next scene shows", || home.events_with_stand_ins("scene").len() > scenes);
    assert_eq!(tell("status").json(), json!({ "playing": false, "name": last_scene() }));
    tell("resume").succeeded();
    eventually("it plays on", || {
        home.events("frame").last().unwrap()["generation"].as_u64() > Some(5)
    });

    let mut files = home
        .path
        .join(".local/state/lifescreen")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let socket = home.read(
        files.find(|file| file.extension().is_some_and(|extension| extension == "socket")).unwrap(),
    );
    let folder = std::path::Path::new(&socket).parent().unwrap();
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    wallpaper.signal(rustix::process::Signal::TERM);
    assert!(wallpaper.ended().success() && !folder.exists());
    tell("next").failed(1, &["no wallpaper"]);
}

#[test]
fn under_x11_it_obeys_its_commands_and_takes_no_time_while_paused() {
    let x = or_skip!(Xvfb::start(400, 300));
    check_commands(&Home::new(), |command| x.on(command));
}

#[test]
fn on_sway_it_obeys_its_commands_and_takes_no_time_while_paused() {
    let sway = or_skip!(Sway::start());
    check_commands(&Home::new(), |command| sway.on(command));
}

#[test]
fn under_x11_a_monitor_that_is_not_chosen_is_untouched_by_the_wallpaper_and_black_in_the_saver() {
    let (x, home) = (or_skip!(Xvfb::start(640, 240)), Home::new());
    x.tool("xrandr --setmonitor left 320/80x240/60+0+0 screen");
    x.tool("xrandr --setmonitor right 320/80x240/60+320+0 none");
    x.tool("xsetroot -solid blue");
    assert!(Finished::of(x.on(&mut home.command("doctor"))).out.contains("left, right"));
    // For each half: whether it is all blue, all black, or neither.
    let halves = || {
        let picture = x.screenshot();
        [0, 320].map(|left| {
            let is_all = |colour: u32| {
                picture
                    .pixels
                    .chunks(640)
                    .all(|row| row[left..left + 320].iter().all(|&pixel| pixel == colour))
            };
            if is_all(BLUE) {
                "blue"
            } else if is_all(0) {
                "black"
            } else {
                "lit"
            }
        })
    };
    home.write_own(
        "config.toml",
        "theme = 'paper'\n[wallpaper]\nmonitors = 'RIGHT'\ntheme = 'ember'",
    );
    let wallpaper = x.launch(&home, "wallpaper --stats stats.jsonl");
    eventually("it plays on the right", || {
        halves() == ["blue", "lit"] && !home.events("scene").is_empty()
    });
    assert_eq!(home.events("scene")[0]["theme"], "ember");
    home.write_own("config.toml", "[wallpaper]\nmonitors = 'left'");
    eventually("it has moved", || halves() == ["lit", "blue"]);
    drop(wallpaper);

    let saver = x.launch(&home, "run --monitors right");
    eventually("the other is black", || halves() == ["black", "lit"]);
    drop(saver);
    let _saver = x.launch(&home, "run --monitors projector");
    eventually("both play", || halves() == ["lit", "lit"]);
}

#[test]
fn on_sway_a_monitor_that_is_not_chosen_is_untouched() {
    let (sway, home) = (or_skip!(Sway::start()), Home::new());
    sway.message("create_output");
    eventually("there are two", || sway.message("-t get_outputs").contains("HEADLESS-2"));
    let before = sway.screenshot(1);
    let _wallpaper = sway.launch(&home, &format!("{WALLPAPER} --monitors HEADLESS-2"));
    eventually("it is seen", || sway.screenshot(2).bright() > 500);
    assert!(sway.screenshot(1) == before && home.events("start")[0]["monitors"] == 1);
    let _saver = sway.launch(&home, "run --monitors HEADLESS-2 --theme paper");
    eventually("the saver plays on one", || {
        sway.screenshot(1).count(0) == 640 * 360 && sway.screenshot(2).bright() > 100_000
    });
}

struct Portal;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Portal {
    fn read_all(&self, groups: Vec<String>) -> HashMap<String, HashMap<String, OwnedValue>> {
        let gnomes = groups.into_iter().filter(|group| group == "org.gnome.desktop.interface");
        gnomes
            .map(|group| (group, [("enable-animations".to_owned(), false.into())].into()))
            .collect()
    }
}

struct Profiles(String);

#[zbus::interface(name = "net.hadess.PowerProfiles")]
impl Profiles {
    #[zbus(property)]
    fn active_profile(&self) -> String {
        self.0.clone()
    }
}

#[test]
fn it_pauses_while_the_system_saves_power_and_the_saver_reduces_motion_as_the_desktop_asks() {
    let (x, bus, home) = (or_skip!(Xvfb::start(320, 180)), or_skip!(Bus::start()), Home::new());
    let serve = || {
        zbus::blocking::connection::Builder::address(bus.address.as_str())?
            .serve_at("/org/freedesktop/portal/desktop", Portal)?
            .serve_at("/net/hadess/PowerProfiles", Profiles("power-saver".into()))?
            .name("org.freedesktop.portal.Desktop")?
            .name("net.hadess.PowerProfiles")?
            .build()
    };
    let services = serve().unwrap();
    let on_desktop = |arguments: &str| {
        let mut command = home.command(arguments);
        bus.on(x.on(&mut command)).env("DBUS_SYSTEM_BUS_ADDRESS", &bus.address);
        command
    };
    let saver = Process::start(&mut on_desktop("run --pattern pulsar --seconds 0.5"));
    eventually("motion is reduced", || home.run("history").out.contains("--reduce-motion"));
    drop(saver);

    let _wallpaper = Process::start(&mut on_desktop(&format!("{WALLPAPER} --battery pause")));
    let status = || Finished::of(&mut on_desktop("wallpaper status")).out;
    eventually("it pauses with a picture", || {
        status().contains("false") && x.screenshot().bright() > 100
    });
    drop(services);
    eventually("it plays again", || status().contains("true"));
}
