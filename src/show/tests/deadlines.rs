use super::*;
use std::sync::mpsc::{self, Sender};

/// A show whose builder is held up, as by a file that never answers, until the sender is dropped.
fn held_up(settings: Settings) -> (Rig, Sender<()>) {
    let (release, released) = mpsc::channel::<()>();
    let worker = SceneWorker::threaded(&settings, 1, move |settings| {
        _ = released.recv();
        builder(settings)
    });
    (Rig::with(worker, SCREEN, 0), release)
}

/// Plays on, with the show's clock stopped while a stand-in is being prepared.
fn play_with_stand_ins(rig: &mut Rig, end: f64) {
    while rig.now < seconds(end) {
        while rig.show.queue.stand_in.as_mut().is_some_and(|stand_in| !stand_in.is_ready()) {
            std::thread::yield_now();
        }
        rig.call_at(rig.latest.next.unwrap().min(seconds(end)));
    }
}

#[test]
fn while_the_wanted_scene_never_comes_built_in_ones_play_on_time() {
    let (mut rig, _held) = held_up(Settings { seconds: Some(seconds(2.0)), ..at_rate(1.0) });
    play_with_stand_ins(&mut rig, 7.0);
    let times: Vec<f64> = rig.scenes.iter().map(|(time, _)| *time).collect();
    assert!(times.len() == 4 && times[0] < 0.25, "{times:?}");
    assert!(times.windows(2).all(|pair| (pair[1] - pair[0] - 2.0).abs() < 0.001), "{times:?}");
}

#[test]
fn a_stand_in_gives_way_at_once_to_a_pattern_that_was_asked_for() {
    let (mut rig, held) = held_up(Settings { pattern: Some("acorn".into()), ..at_rate(1.0) });
    play_with_stand_ins(&mut rig, 1.0);
    assert_eq!(rig.scenes.len(), 1);
    drop(held);
    while rig.scenes.len() == 1 {
        rig.call_at(rig.now);
    }
    assert_eq!(rig.names()[1], "Acorn");
}

#[test]
fn a_cancelled_request_is_not_prepared() {
    let mut builder = SceneBuilder::of_stand_ins(Settings::default(), 1);
    let request = scene::SceneRequest { screen: SCREEN, monitor: 0, spec: None, theme: None };
    assert!(builder.build(request.clone(), &|| false).is_none());
    assert!(builder.build(request, &|| true).is_some_and(|scene| scene.is_stand_in));
}

#[test]
fn a_rare_kind_in_a_large_folder_is_searched_for_within_a_budget() {
    let folder = tempfile::tempdir().unwrap();
    let blocks: String =
        (0..2_000).map(|number| format!("b{number} = (\"0,0\", \"{},0\");", number + 1)).collect();
    let folders = crate::folders::Folders::within(folder.path());
    std::fs::write(folders.patterns_file(), format!("{{{blocks}}}")).unwrap();
    let settings = Settings { only: vec!["gun".into()], ..Settings::default() };
    let source = PatternSource::new(&settings, Some(&folders), Default::default()).unwrap();
    let mut builder = SceneBuilder::new(settings, source, 1, |_| {});
    let tries = std::cell::Cell::new(0);
    let request = scene::SceneRequest { screen: SCREEN, monitor: 0, spec: None, theme: None };
    let scene = builder.build(request, &|| tries.replace(tries.get() + 1) < 300).unwrap();
    assert!(
        matches!(scene.spec.subject, scene::Subject::Pattern(_, behaviour) if behaviour.kind == crate::world::life::classify::PatternKind::Gun)
    );
}
