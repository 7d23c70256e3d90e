use super::*;
use std::sync::mpsc::{self, Sender};

/// A show whose builder is held up, as by a file that never answers, until the sender is dropped.
fn held_up(settings: Settings) -> (Rig, Sender<()>) {
    held_up_with(settings, builder)
}

pub(super) fn held_up_with(
    settings: Settings,
    builder: impl FnOnce(Settings) -> SceneBuilder + Send + 'static,
) -> (Rig, Sender<()>) {
    let (release, released) = mpsc::channel::<()>();
    let worker = SceneWorker::threaded(&settings, 1, move |settings| {
        _ = released.recv();
        builder(settings)
    });
    (Rig::with(worker, SCREEN, 0), release)
}

/// Plays on, with the show's clock stopped while a stand-in is being prepared.
pub(super) fn play_with_stand_ins(rig: &mut Rig, end: f64) {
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
    let request = scene::SceneRequest::first(SCREEN, 0);
    assert!(builder.build(request.clone(), &|| false).is_none());
    assert!(builder.build(request, &|| true).is_some_and(|scene| scene.is_stand_in));
}

#[test]
fn a_rare_kind_in_a_large_folder_is_searched_for_within_a_budget() {
    let folder = tempfile::tempdir().unwrap();
    let blocks: String =
        (0..2_000).map(|number| format!("b{number} = (\"0,0\", \"{},0\");", number + 1)).collect();
    let folders = crate::files::folders::Folders::within(folder.path());
    std::fs::write(folders.patterns_file(), format!("{{{blocks}}}")).unwrap();
    let settings = Settings { only: vec!["gun".into()], ..Settings::default() };
    let source = PatternSource::new(&settings, Some(&folders), Default::default()).unwrap();
    let mut builder = SceneBuilder::new(settings, source, 1);
    let tries = std::cell::Cell::new(0);
    let request = scene::SceneRequest::first(SCREEN, 0);
    let scene = builder.build(request, &|| tries.replace(tries.get() + 1) < 300).unwrap();
    assert!(
        matches!(scene.spec.subject, scene::Subject::Pattern(_, behaviour) if behaviour.kind == crate::world::life::classify::PatternKind::Gun)
    );
}

#[test]
fn without_built_in_patterns_none_stands_in_and_the_screen_stays_dark() {
    let settings = Settings { builtin: false, ..at_rate(1.0) };
    let (held_up, _held) = held_up(settings.clone());
    for mut rig in [held_up, Rig::new(settings.clone(), SCREEN), Rig::of("{ oops", settings)] {
        play_with_stand_ins(&mut rig, 60.0);
        assert_eq!((rig.scenes.len(), rig.lit_pixels()), (0, 0));
        assert!(rig.calls < 300, "{}", rig.calls);
    }
}

#[test]
fn without_built_in_patterns_the_last_scene_is_held_until_there_is_another() {
    let mut rig =
        Rig::of(r#"{ a = ("0,0", "1,0", "2,0"); }"#, Settings { builtin: false, ..at_rate(1.0) });
    let file = rig.folder.as_ref().unwrap().path().join("patterns.plist");
    std::fs::write(&file, "{}").unwrap();
    rig.play_until(90.0);
    assert!(rig.names() == ["a"] && rig.lit_pixels() > 0);
    std::fs::write(&file, r#"{ b = ("0,0", "1,0", "2,0"); }"#).unwrap();
    rig.play_until(99.0);
    assert_eq!(rig.names(), ["a", "b"]);
}

#[test]
fn with_no_pattern_the_other_worlds_have_all_the_turns() {
    let settings = Settings {
        world: WorldChoice::All,
        builtin: false,
        seconds: Some(seconds(0.1)),
        ..at_rate(1.0)
    };
    let mut rig = Rig::new(settings, Size::new(64, 36));
    rig.play_until(0.55);
    assert_eq!(rig.scenes.len(), 6);
}

#[test]
fn a_search_that_finds_nothing_rests_ever_longer_and_still_comes_to_an_end() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pairs.plist");
    let pairs: String =
        (0..1_000).map(|gap| format!("p{gap} = (\"0,0\", \"{},0\");", gap + 1)).collect();
    std::fs::write(&file, format!("{{{pairs}}}")).unwrap();
    let settings =
        Settings { patterns: vec![file], builtin: false, only: vec!["gun".into()], ..at_rate(1.0) };
    let mut builder = builder(settings);
    builder.is_real_time = true;
    let mut rig = Rig::with(SceneWorker::inline(builder), SCREEN, 0);
    let mut searches = Vec::new();
    while rig.scenes.is_empty() {
        rig.call_at(rig.latest.next.unwrap());
        searches.push(rig.now.as_secs());
    }
    assert_eq!(searches, [1, 3, 7, 15, 23, 31]);
}

#[test]
fn late_settings_take_effect_when_they_arrive() {
    let acorn = Settings { pattern: Some("acorn".into()), ..at_rate(1.0) };
    let nothing = Settings { builtin: false, ..at_rate(1.0) };
    for (arriving, playing) in [(acorn, Some("Acorn")), (nothing, None)] {
        let late = crate::files::settings::LateSettings::default();
        let first = Settings {
            only: vec!["block".into(), "pulsar".into()],
            late: Some(late.clone()),
            ..at_rate(0.001)
        };
        let worker = SceneWorker::inline(builder(first))
            .with_successor(|settings| SceneWorker::inline(builder(settings.clone())));
        let mut rig = Rig::with(worker, SCREEN, 0);
        rig.play_until(1.0);
        late.set((arriving, Vec::new())).unwrap();
        rig.call_at(rig.latest.next.unwrap());
        assert!(rig.now < seconds(1.2));
        assert_eq!((rig.show.pattern_name(), rig.lit_pixels() > 0), (playing, playing.is_some()));
    }
}
