//! The saver among an X11 desktop's other programs: the window manager, windows and locks.

use crate::or_skip;
use crate::support::xvfb::Xvfb;
use crate::support::*;
use rustix::process::Signal;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ColormapAlloc, ConnectionExt as _, CreateWindowAux, EventMask, ImageFormat, WindowClass,
};

const SAVER: &str = "run --pattern pulsar --no-caption --stats stats.jsonl";
const BLUE: u32 = 0x00_00_ff;

fn start_saver(x: &Xvfb, home: &Home) -> Process {
    let saver = x.launch(home, SAVER);
    eventually("it covers the screen", || {
        let picture = x.screenshot();
        picture.bright() > 0 && picture.count(BLUE) == 0
    });
    sleep(0.5);
    saver
}

fn open_blue_window(x: &Xvfb) -> u32 {
    x.open_window(&CreateWindowAux::new().background_pixel(BLUE).event_mask(EventMask::KEY_PRESS))
}

fn count_key_presses(x: &Xvfb) -> usize {
    x.focused_window();
    let events = std::iter::from_fn(|| x.connection.poll_for_event().unwrap());
    events.filter(|event| matches!(event, Event::KeyPress(_))).count()
}

/// As i3lock and its kin do it.
fn lock(x: &Xvfb) {
    x.open_window(&CreateWindowAux::new().background_pixel(BLUE).override_redirect(1));
    x.grab_keyboard();
}

#[test]
fn each_part_of_a_split_screen_gets_a_show() {
    for has_manager in [false, true] {
        let (x, home) = (or_skip!(Xvfb::start(640, 240)), Home::new());
        x.tool("xrandr --setmonitor left 320/80x240/60+0+0 screen");
        x.tool("xrandr --setmonitor right 320/80x240/60+320+0 none");
        x.tool("xsetroot -solid blue");
        let _manager =
            if has_manager { Some(or_skip!(x.start_window_manager(&home))) } else { None };
        let _saver = start_saver(&x, &home);
        assert_eq!(home.events("start")[0]["monitors"], 2);
        for left in [0, 320] {
            eventually("this half has a pattern", || {
                x.screenshot()
                    .pixels
                    .chunks(640)
                    .any(|row| row[left..left + 320].iter().any(|&pixel| is_bright(pixel)))
            });
        }
    }
}

#[test]
fn it_stays_above_a_new_window_and_takes_the_keyboard_back() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let _manager = or_skip!(x.start_window_manager(&home));
    let mut saver = start_saver(&x, &home);
    let own = x.focused_window();
    assert!(x.property(own, "_NET_WM_STATE").contains(&x.atom("_NET_WM_STATE_ABOVE")));
    open_blue_window(&x);
    sleep(0.5);
    assert_eq!(x.screenshot().count(BLUE), 0);
    eventually("the saver has the keyboard", || x.focused_window() == own);
    x.xdotool("key a");
    assert!(saver.ended().success());
    assert_eq!(count_key_presses(&x), 0);
}

#[test]
fn a_held_key_that_ends_it_never_reaches_the_window_behind() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let _manager = or_skip!(x.start_window_manager(&home));
    let behind = open_blue_window(&x);
    eventually("the window has the keyboard", || x.focused_window() == behind);
    let mut saver = start_saver(&x, &home);
    x.xdotool("keydown Return sleep 1.5 keyup Return");
    assert!(saver.ended().success());
    eventually("the window has the keyboard again", || x.focused_window() == behind);
    assert_eq!(count_key_presses(&x), 0);
    x.xdotool("key a");
    assert_eq!(count_key_presses(&x), 1);
}

#[test]
fn a_key_that_goes_to_a_menu_ends_it_too() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    x.grab_keyboard();
    let mut saver = start_saver(&x, &home);
    sleep(1.0);
    assert!(saver.is_running());
    x.xdotool("key a");
    assert!(saver.ended().success());
}

#[test]
fn a_lock_ends_it_and_keeps_it_from_starting() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let mut saver = start_saver(&x, &home);
    lock(&x);
    assert!(saver.ended().success());
    let first_start = home.events("start");
    Finished::of(x.on(&mut home.command(SAVER))).failed(0, &["the screen is locked"]);
    assert_eq!(home.events("start"), first_start);
}

#[test]
fn it_ends_quietly_when_the_server_dies_with_a_change_of_focus_unread() {
    let (mut x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let _manager = or_skip!(x.start_window_manager(&home));
    let errors = std::fs::File::create(home.path.join("errors")).unwrap();
    let mut saver = Process::start(x.on(&mut home.command(SAVER)).stderr(errors));
    eventually("it plays", || home.events("frame").len() > 2);
    saver.signal(Signal::STOP);
    let other = open_blue_window(&x);
    eventually("the focus has moved", || x.focused_window() == other);
    x.server.signal(Signal::TERM);
    x.server.ended();
    saver.signal(Signal::CONT);
    assert_eq!(saver.ended().code(), Some(0), "{}", home.read("errors"));
    assert!(!home.read("errors").contains("panic"), "{}", home.read("errors"));
}

#[test]
fn a_hosts_window_that_has_an_alpha_channel_is_drawn_opaque() {
    let (x, home) = (or_skip!(Xvfb::start(320, 180)), Home::new());
    let depths = &x.connection.setup().roots[0].allowed_depths;
    let visual = depths.iter().find(|depth| depth.depth == 32).unwrap().visuals[0].visual_id;
    let [window, colours] = [(); 2].map(|()| x.connection.generate_id().unwrap());
    x.connection.create_colormap(ColormapAlloc::NONE, colours, x.root, visual).unwrap();
    let options = CreateWindowAux::new().colormap(colours).border_pixel(0).background_pixel(0);
    let class = WindowClass::INPUT_OUTPUT;
    x.connection
        .create_window(32, window, x.root, 0, 0, 200, 150, 0, class, visual, &options)
        .unwrap();
    x.connection.map_window(window).unwrap().check().unwrap();
    let _saver =
        x.launch(&home, &format!("--window-id {window} --pattern pulsar --stats stats.jsonl"));
    eventually("it plays", || home.events("frame").len() > 5);
    let image = x.connection.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, 200, 150, u32::MAX);
    let bytes = image.unwrap().reply().unwrap().data;
    assert!(bytes.chunks(4).all(|pixel| pixel[3] == 0xff));
    assert!(
        bytes
            .chunks(4)
            .any(|pixel| is_bright(u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0])))
    );
}
