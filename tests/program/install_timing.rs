//! What `install` and `doctor` say of when the saver plays.

use crate::or_skip;
use crate::support::xvfb::Xvfb;
use crate::support::*;

fn on_desktop(home: &Home, desktop: &str, arguments: &str) -> Finished {
    let mut command = home.command(arguments);
    command.env("XDG_CURRENT_DESKTOP", desktop).env("GSETTINGS_BACKEND", "keyfile");
    Finished::of(&mut command)
}

#[track_caller]
fn assert_announces(home: &Home, desktop: &str, line: &str) {
    let said = on_desktop(home, desktop, "install --dry-run").succeeded();
    assert!(said.lines().any(|said| said == line), "{said}");
}

#[test]
fn install_says_when_it_plays_on_gnome() {
    let schema = "/usr/share/glib-2.0/schemas/org.gnome.desktop.session.gschema.xml";
    or_skip!(
        (has_programs(&["gsettings"]) && has(schema, std::path::Path::new(schema).exists()))
            .then_some(())
    );
    let home = Home::new();
    assert_announces(&home, "ubuntu:GNOME", "Plays after 2 minutes; your screen locks after 5.");
    for (settings, line) in [
        ("idle-delay=uint32 60", "Plays after 24 seconds; your screen locks after 1 minute."),
        ("idle-delay=uint32 0", "Plays after 5 minutes."),
        (
            "idle-delay=uint32 600\n[org/gnome/desktop/screensaver]\nlock-enabled=false",
            "Plays after 4 minutes; your screen goes blank after 10.",
        ),
    ] {
        home.write(
            ".config/glib-2.0/settings/keyfile",
            format!("[org/gnome/desktop/session]\n{settings}\n"),
        );
        assert_announces(&home, "GNOME", line);
    }
}

#[test]
fn install_says_when_it_plays_on_kde() {
    let home = Home::new();
    assert_announces(&home, "KDE", "Plays after 2 minutes; your screen locks after 5.");
    home.write(".config/kscreenlockerrc", "[Daemon]\nTimeout=1\n");
    assert_announces(&home, "KDE", "Plays after 24 seconds; your screen locks after 1 minute.");
}

#[test]
fn an_idle_time_that_leaves_no_show_is_reported_with_a_command_that_mends_it() {
    let (x, home) = (or_skip!(Xvfb::start(64, 64)), Home::new());
    let _uninstaller = Uninstaller(&home);
    let run = |arguments: &str| Finished::of(x.on(&mut home.command(arguments)));
    x.tool("xset s 300");
    for (settings, install) in [("", "install --idle 300"), ("idle = 600", "install")] {
        home.write_own("config.toml", settings);
        run(install).failed(0, &["you will not see the saver", "lifescreen install --idle auto"]);
        let doctor = run("doctor");
        assert_eq!(doctor.code, Some(1));
        let remedy = doctor.out.split('`').nth(1).unwrap();
        let mended = run(remedy.strip_prefix("lifescreen").unwrap());
        assert!(mended.err.is_empty(), "{}", mended.err);
        assert!(
            mended.succeeded().contains("Plays after 2 minutes; your screen goes blank after 5.")
        );
        run("doctor").succeeded();
    }
}
