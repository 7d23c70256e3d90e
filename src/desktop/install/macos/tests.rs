use super::*;
use crate::settings::Idle;
use std::path::Path;
use std::time::Duration;

const BARE: Desktop = Desktop { has_bundle: false, has_session: true, user_id: 501, version: 15 };
const WITH_BUNDLE: Desktop = Desktop { has_bundle: true, ..BARE };

fn agent_file(folders: &Folders) -> PathBuf {
    agent::file(Role::Launcher, folders)
}

fn starts_launcher(plan: &Plan) -> bool {
    plan.steps.iter().any(|step| matches!(step, InstallStep::StartService { .. }))
}

#[test]
fn the_agent_runs_our_copy_from_a_home_of_any_name() {
    let home = Path::new("/Users/a <b> & \"c\" 100%");
    let request =
        Request { idle: Some(Idle::After(Duration::from_secs(90))), ..Request::within(home) };
    let (file, steps) = (agent_file(&request.folders), install(&request, &BARE).unwrap().steps);
    let [.., InstallStep::Write { path, contents }, InstallStep::StartService { unload, load, .. }] =
        &steps[..]
    else {
        panic!("{steps:?}");
    };
    let agent: plist::Dictionary = plist::from_bytes(contents).unwrap();
    let program = request.folders.data.join("bin/lifescreen");
    let command = [program.to_str().unwrap(), "watch", "--idle", "90"].map(plist::Value::from);
    assert_eq!((path, agent["ProgramArguments"].as_array()), (&file, Some(&command.to_vec())));
    assert_eq!(agent["Label"].as_string(), file.file_stem().unwrap().to_str());
    assert_eq!(
        agent["StandardErrorPath"].as_string(),
        home.join("Library/Logs/lifescreen.log").to_str()
    );
    assert_eq!(unload, &["launchctl", "bootout", "gui/501/org.lifescreen.launcher"]);
    assert_eq!(load, &["launchctl", "bootstrap", "gui/501", file.to_str().unwrap()]);
}

#[test]
fn without_a_session_the_launcher_waits_for_the_next_login() {
    let desktop = Desktop { has_session: false, ..BARE };
    let plan = install(&Request::within(Path::new("/Users/a")), &desktop).unwrap();
    assert!(!starts_launcher(&plan) && plan.notes[1].contains("next login"));
}

#[test]
fn an_installed_bundle_takes_the_launchers_place_unless_the_launcher_is_asked_for() {
    let home = tempfile::tempdir().unwrap();
    let receipt = Some(Receipt { host: LAUNCHER.to_owned(), ..Receipt::default() });
    let request = Request { receipt, ..Request::within(home.path()) };
    crate::atomic::write(&agent_file(&request.folders), b"of release 0.1").unwrap();
    let plan = install(&request, &WITH_BUNDLE).unwrap();
    assert!(!starts_launcher(&plan));
    assert!(plan.steps.contains(&InstallStep::Remove(agent_file(&request.folders))));
    let asking = |host: &str| Request { host: Some(host.to_owned()), ..request.clone() };
    assert!(starts_launcher(&install(&asking(LAUNCHER), &WITH_BUNDLE).unwrap()));
    assert!(install(&asking(BUNDLE), &BARE).is_err());
}

#[test]
fn a_second_install_changes_nothing_and_uninstall_takes_the_bundle_but_not_the_patterns() {
    let home = tempfile::tempdir().unwrap();
    let request = Request::within(home.path());
    let folders = &request.folders;
    crate::atomic::write(&bundle_library(folders), b"library").unwrap();
    let changes = |mut plan: Plan| {
        // The launchers and the launchd of whoever runs the tests are not ours to stop.
        plan.steps
            .retain(|step| !matches!(step, InstallStep::Stop(_) | InstallStep::RunIfChanged(_)));
        plan.carry_out(folders, false, &mut |_| {}).unwrap()
    };
    assert!(changes(install(&request, &WITH_BUNDLE).unwrap()));
    assert!(!changes(install(&request, &WITH_BUNDLE).unwrap()));
    assert!(changes(uninstall(&request, &WITH_BUNDLE)));
    assert!(!bundle(folders).exists() && !folders.data.exists());
    assert!(folders.patterns_file().is_file());
}

fn request_from_app(home: &Path, folder: &str) -> Request {
    let contents = home.join(folder).join("lifescreen.app/Contents");
    for file in [
        "MacOS/lifescreen",
        "Resources/lifescreen.saver/Contents/MacOS/lifescreen",
        "Resources/lifescreen.saver/Contents/Info.plist",
    ] {
        crate::atomic::write(&contents.join(file), file.as_bytes()).unwrap();
    }
    Request { program: contents.join("MacOS/lifescreen"), ..Request::within(home) }
}

fn commands(plan: &Plan) -> Vec<String> {
    let line = |step: &InstallStep| {
        if let InstallStep::RunIfChanged(words) = step { Some(words.join(" ")) } else { None }
    };
    plan.steps.iter().filter_map(line).collect()
}

#[test]
fn the_app_replaces_an_old_saver_whole_and_opens_the_pane_of_its_system() {
    let home = tempfile::tempdir().unwrap();
    let request = request_from_app(home.path(), "Applications");
    let litter = bundle(&request.folders).join("Contents/old");
    crate::atomic::write(&litter, b"").unwrap();
    for (version, pane) in [
        (12, ".prefPane"),
        (15, "ScreenSaver-Settings.extension"),
        (26, "Wallpaper-Settings.extension"),
    ] {
        let commands = commands(&install(&request, &Desktop { version, ..BARE }).unwrap());
        assert!(
            commands[0].starts_with("pkill -U 501 ") && commands[1].ends_with(pane),
            "{commands:?}"
        );
    }
    let mut plan = install(&request, &BARE).unwrap();
    plan.steps.retain(|step| !matches!(step, InstallStep::RunIfChanged(_)));
    plan.carry_out(&request.folders, false, &mut |_| {}).unwrap();
    assert!(bundle_library(&request.folders).is_file() && !litter.exists());
    assert_eq!(commands(&install(&request, &WITH_BUNDLE).unwrap()), [""; 0]);
    assert!(commands(&uninstall(&request, &WITH_BUNDLE)).last().unwrap().starts_with("pkill"));
}

#[test]
fn the_wallpaper_runs_from_the_app_unless_that_will_be_gone() {
    let home = tempfile::tempdir().unwrap();
    let with_wallpaper =
        |folder: &str| Request { wallpaper: Some(true), ..request_from_app(home.path(), folder) };
    let request = with_wallpaper("Applications");
    let steps = install(&request, &BARE).unwrap().steps;
    let [
        ..,
        InstallStep::Write { contents, .. },
        InstallStep::StartService { role: Role::Wallpaper, .. },
    ] = &steps[..]
    else {
        panic!("{steps:?}");
    };
    let agent: plist::Dictionary = plist::from_bytes(contents).unwrap();
    assert_eq!(
        agent["ProgramArguments"].as_array().unwrap()[0].as_string(),
        request.program.to_str()
    );
    assert!(install(&with_wallpaper("AppTranslocation/1"), &BARE).is_err());
}
