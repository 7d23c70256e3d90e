//! Gliders strike a periodic pattern late in its scene.

use super::*;
use crate::files::library::Library;
use crate::world::life::classify::{PatternKind, classify_briefly};
use crate::world::life::{Life, LifeWorld};

fn struck(pattern: &str) -> Settings {
    Settings { pattern: Some(pattern.into()), finale: Some(true), ..Settings::default() }
}

fn life_of(rig: &mut Rig) -> &Life {
    &rig.show.playback.as_mut().unwrap().scene.pair.of_life::<LifeWorld>().unwrap().0.life
}

/// Of each of so many scenes, without playing them: whether it has a finale.
fn finales(settings: Settings, scenes: usize) -> Vec<bool> {
    let mut builder = builder(settings);
    let request = scene::SceneRequest::first(SCREEN, 0);
    let has_finale = |_| {
        let mut scene = builder.build(request.clone(), &|| true).unwrap();
        scene.take_in_finale(0.0);
        scene.pair.of_life::<LifeWorld>().is_some_and(|(world, _)| !world.additions.0.is_empty())
    };
    (0..scenes).map(has_finale).collect()
}

#[test]
fn only_gliders_are_added_out_of_sight_and_the_camera_and_the_pace_follow_the_bloom() {
    for name in ["Pulsar", "Gosper Glider Gun", "Copperhead", "Beehive"] {
        let mut rig = Rig::new(struck(name), SCREEN);
        let mut twin = life_of(&mut rig).clone();
        let (mut presented, mut events, mut zoom_then) = (rig.image.clone(), Vec::new(), 0.0);
        rig.watch_until(19.9, |rig| {
            assert!(rig.is_exact(&mut presented), "{name} at {:?}", rig.now);
            if let Some(generation) = rig.latest.finale {
                let playback = rig.show.playback.as_mut().unwrap();
                let added = playback.scene.pair.of_life::<LifeWorld>().unwrap().0.additions.0
                    [&generation]
                    .clone();
                assert!(
                    added.iter().all(|&cell| !playback.camera.visible().contains(cell)),
                    "{name}"
                );
                let mut gliders = Life::new(added.clone(), twin.rule(), twin.board());
                gliders.advance(4);
                assert!(added.len() % 5 == 0 && gliders.population() == added.len() as u64);
                twin.advance(generation);
                added.into_iter().for_each(|cell| twin.set(cell, 1));
                events.push(rig.now.as_secs_f64());
                zoom_then = rig.latest.zoom;
            }
        });
        assert!(matches!(events[..], [at] if (7.0..9.2).contains(&at)), "{name}: {events:?}");
        twin.advance(rig.latest.generation - twin.generation());
        assert_eq!(life_of(&mut rig).cells(), twin.cells(), "{name}");
        assert!(
            twin.population() > 150 && twin.generation() > 400 && rig.latest.zoom < zoom_then,
            "{name}"
        );
        rig.play_until(20.1);
        assert_eq!(rig.scenes[1].0, 20.0);
    }
}

#[test]
fn most_oscillators_and_guns_can_have_one() {
    let library = Library::small_built_in();
    for (kind, least_share) in [(PatternKind::Oscillator, 0.85), (PatternKind::Gun, 0.7)] {
        let is_of_kind = |entry: &&Entry| {
            classify_briefly(&Life::of(&entry.pattern)).is_some_and(|found| found.kind == kind)
        };
        let entries = library.entries().iter().filter(is_of_kind).step_by(3);
        let found: Vec<bool> = entries.map(|entry| finales(struck(&entry.name), 1)[0]).collect();
        let share = found.iter().filter(|&&has_one| has_one).count() as f64 / found.len() as f64;
        assert!(found.len() > 4 && share >= least_share, "{kind:?}: {found:?}");
    }
}

#[test]
fn by_default_most_scenes_of_the_library_have_one_but_not_where_the_viewer_has_fixed_things() {
    let library = Settings { only: vec!["Pentadecathlon".into()], ..Settings::default() };
    let count = finales(library.clone(), 15).into_iter().filter(|&has_one| has_one).count();
    assert!((8..15).contains(&count), "{count}");
    let mut wallpaper = library.clone();
    wallpaper.calm_down();
    for settings in [
        Settings { pattern: Some("Pentadecathlon".into()), ..Settings::default() },
        Settings { finale: Some(false), ..library.clone() },
        Settings { reduce_motion: true, ..library.clone() },
        Settings { rate: Some(30.0), ..library.clone() },
        Settings { cell_size: Some(3), ..library.clone() },
        Settings { seconds: Some(seconds(10.0)), ..library.clone() },
        wallpaper,
    ] {
        assert_eq!(finales(settings, 4), [false; 4]);
    }
}

#[test]
fn one_that_is_planned_too_late_is_left_out() {
    let request = scene::SceneRequest::first(SCREEN, 0);
    let mut scene = builder(struck("Pulsar")).build(request, &|| true).unwrap();
    scene.take_in_finale(9.0);
    assert!(
        scene.path.shots.len() == 1
            && scene.pair.of_life::<LifeWorld>().unwrap().0.additions.0.is_empty()
    );
}
