//! The launcher, against each source of idle time.

use crate::or_skip;
use crate::support::bus::{Bus, Mutter};
use crate::support::sway::Sway;
use crate::support::xvfb::Xvfb;
use crate::support::*;
use rustix::process::Signal;
use std::process::{Command, Stdio};
use std::time::Instant;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt as _, EventMask};

/// Starts `watch`, and checks which source it names.
fn watching(command: &mut Command, source: &str) -> Process {
    let mut launcher = Process::start(command.stdout(Stdio::piped()));
    let line = first_line(&mut launcher);
    assert!(line.contains(source), "{line}");
    launcher
}

#[test]
fn under_x11_it_stays_away_during_typing_comes_on_time_and_does_so_again() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), Home::new());
    x.xdotool("key a");
    let _launcher = watching(x.on(&mut home.command("watch --idle 2")), "X11");
    for _ in 0..2 {
        let mut typed = Instant::now();
        for _ in 0..6 {
            sleep(0.5);
            assert!(x.windows().is_empty());
            typed = Instant::now();
            x.xdotool("key a");
        }
        eventually("the saver starts", || !x.windows().is_empty());
        assert!((2.0..3.0).contains(&typed.elapsed().as_secs_f64()), "{:?}", typed.elapsed());
        eventually("it draws", || x.screenshot().bright() > 0);
        x.xdotool("key a");
        eventually("the desktop is back", || x.windows().is_empty());
    }
}

#[test]
fn a_player_that_suspends_the_x11_saver_holds_it_off() {
    let (x, home) = (or_skip!(Xvfb::start(640, 360)), Home::new());
    x.connection.screensaver_suspend(1).unwrap().check().unwrap();
    let mut launcher = watching(x.on(&mut home.command("watch --idle 1")), "X11");
    sleep(3.0);
    assert!(x.windows().is_empty());
    x.connection.screensaver_suspend(0).unwrap().check().unwrap();
    eventually("the saver starts", || !x.windows().is_empty());

    launcher.signal(Signal::TERM);
    assert!(launcher.ended().success());
    eventually("the saver ends with its launcher", || x.windows().is_empty());
}

#[test]
fn only_one_runs_on_a_desktop_and_it_ends_with_the_desktop() {
    let (x, home) = (or_skip!(Xvfb::start(64, 64)), Home::new());
    let mut launcher = watching(x.on(&mut home.command("watch")), "X11");
    Finished::of(x.on(&mut home.command("watch"))).failed(1, &["already running"]);
    x.server.signal(Signal::TERM);
    assert!(launcher.ended().success());
}

#[test]
fn the_saver_rests_while_the_screen_is_blanked() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let _saver = x.launch(&home, "run --pattern pulsar --rate 20 --stats stats.jsonl");
    eventually("it plays", || home.events("frame").len() > 3);
    x.on(&mut home.program("xset")).args(["s", "activate"]).status().unwrap();
    eventually("it rests", || {
        let frames = home.events("frame").len();
        sleep(0.7);
        home.events("frame").len() == frames
    });
    let frames = home.events("frame").len();
    x.on(&mut home.program("xset")).args(["s", "reset"]).status().unwrap();
    eventually("it plays again", || home.events("frame").len() > frames + 3);
}

#[test]
fn under_sway_it_comes_goes_on_a_key_and_comes_again() {
    let (sway, home) = (or_skip!(Sway::start()), Home::new());
    let _launcher = watching(sway.on(&mut home.command("watch --idle 2")), "Wayland");
    for _ in 0..2 {
        sleep(1.0);
        assert_eq!(sway.savers(), 0);
        eventually("the saver starts", || sway.savers() == 1);
        sway.press_a_key();
        eventually("the desktop is back", || sway.savers() == 0);
    }
}

#[test]
fn kwin_starts_it_through_ext_idle_notify() {
    let (bus, home) = (or_skip!(Bus::start()), Home::new());
    let _kwin = or_skip!(kwin::start(&bus, &home));
    home.write_own("config.toml", format!("idle = 1\nstats = {:?}", home.path.join("stats.jsonl")));
    let _launcher = watching(kwin::on(&mut home.command("watch"), &home), "ext-idle-notify-v1");
    eventually("the saver draws", || !home.events("frame").is_empty());
}

#[test]
fn gnomes_idle_monitor_starts_it_unless_the_session_is_inhibited() {
    let (x, bus, home) = (or_skip!(Xvfb::start(320, 180)), or_skip!(Bus::start()), Home::new());
    let mutter = Mutter::serve(&bus);
    let _launcher = watching(bus.on(x.on(&mut home.command("watch --idle 1"))), "GNOME");
    for is_inhibited in [false, true] {
        eventually("it watches for idleness", || mutter.idle_watches() == [1000]);
        mutter.set_inhibited(is_inhibited);
        sleep(1.2);
        assert!(x.windows().is_empty());
        mutter.go_idle();
        if is_inhibited {
            sleep(1.5);
            assert!(x.windows().is_empty());
            mutter.set_inhibited(false);
        }
        eventually("the saver draws", || x.screenshot().bright() > 0);
        mutter.come_back();
        x.xdotool("key a");
        eventually("the desktop is back", || x.windows().is_empty());
    }
}

#[test]
fn on_gnome_it_leaves_the_overview_and_ends_at_a_return_or_a_lock_that_its_window_misses() {
    let (x, bus, home) = (or_skip!(Xvfb::start(320, 180)), or_skip!(Bus::start()), Home::new());
    let mutter = Mutter::serve(&bus);
    let _launcher = watching(bus.on(x.on(&mut home.command("watch --idle 1"))), "GNOME");
    let start_saver = || {
        eventually("it watches for idleness", || mutter.idle_watches() == [1000]);
        mutter.go_idle();
        eventually("the saver draws", || x.screenshot().bright() > 0);
    };
    start_saver();
    eventually("the overview is closed", || !mutter.is_in_overview());
    mutter.come_back();
    eventually("the return ends it", || x.windows().is_empty());

    start_saver();
    mutter.set_locked(true);
    eventually("the lock ends it", || x.windows().is_empty());

    mutter.come_back();
    eventually("it watches for idleness", || mutter.idle_watches() == [1000]);
    let runs = home.run("history --json").json();
    mutter.go_idle();
    sleep(1.5);
    mutter.set_locked(false);
    sleep(1.5);
    assert!(x.windows().is_empty());
    assert_eq!(home.run("history --json").json(), runs);
}

#[test]
fn it_follows_a_change_in_the_x_servers_time_out() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    x.tool("xset s 500");
    let _launcher = watching(x.on(&mut home.command("watch")), "after 200 idle seconds");
    x.tool("xset s 12");
    x.xdotool("key a");
    eventually("the saver is seen", || x.screenshot().bright() > 0);
}

#[test]
fn under_x11_it_stays_away_while_a_fullscreen_window_is_in_front() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let _manager = or_skip!(x.start_window_manager(&home));
    let game = x.open_window(&Default::default());
    eventually("it is in front", || x.property(x.root, "_NET_ACTIVE_WINDOW") == [game]);
    let set_fullscreen = |is_on: u32| {
        let data = [is_on, x.atom("_NET_WM_STATE_FULLSCREEN"), 0, 1, 0];
        let message = ClientMessageEvent::new(32, game, x.atom("_NET_WM_STATE"), data);
        x.connection
            .send_event(false, x.root, EventMask::SUBSTRUCTURE_REDIRECT, message)
            .unwrap()
            .check()
            .unwrap();
    };
    let has_saver = || x.property(x.root, "_NET_CLIENT_LIST").len() > 1;
    set_fullscreen(1);
    let _launcher = watching(x.on(&mut home.command("watch --idle 1")), "X11");
    sleep(3.0);
    assert!(!has_saver());
    set_fullscreen(0);
    eventually("the saver starts", has_saver);
}

#[test]
fn on_sway_it_stays_away_while_a_fullscreen_window_is_in_front_and_the_locks_timer_runs() {
    or_skip!(has_programs(&["swayidle"]).then_some(()));
    let (sway, home) = (or_skip!(Sway::start()), Home::new());
    let _game = sway.launch(&home, "run --window 200x100 --seed 1");
    let has_saver_played = || home.run("history --json").json() != serde_json::json!([]);
    eventually("it has opened", || sway.message("-t get_tree").contains("lifescreen"));
    sway.message("[app_id=.] inhibit_idle none, fullscreen enable");
    let _keyboard = sway.keyboard("-s 60000");
    let _launcher = sway.launch(&home, "watch --idle 1");
    let _lock = Process::start(sway.on(&mut home.program("swayidle")).args([
        "timeout",
        "3",
        "touch locked",
    ]));
    eventually("the lock comes", || home.path.join("locked").exists());
    assert!(!has_saver_played());
    sway.message("[app_id=.] fullscreen disable");
    eventually("the saver starts", has_saver_played);
}
