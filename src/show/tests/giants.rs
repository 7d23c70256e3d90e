//! Scenes that HashLife steps.

use super::*;

fn playing(pattern: &str, settings: Settings) -> Rig {
    Rig::new(Settings { pattern: Some(pattern.into()), ..settings }, SCREEN)
}

fn is_giant(rig: &Rig) -> bool {
    rig.show.playback.as_ref().unwrap().scene.is_giant
}

#[test]
fn life_in_life_pulls_back_from_single_cells_until_its_own_cells_are_seen_to_live() {
    let mut rig = playing("Life in Life", Settings { caption: false, ..Settings::default() });
    assert!(rig.latest.zoom >= 3.0);
    let (mut last, mut strides) = (rig.latest.clone(), Vec::new());
    rig.watch_until(19.5, |rig| {
        assert!(rig.latest.zoom <= last.zoom && rig.latest.zoom > last.zoom * 0.95);
        strides.extend(rig.latest.generation.checked_sub(last.generation + 1).map(|less| less + 1));
        last = rig.latest.clone();
    });
    assert!(rig.frames > 19 * 28 && rig.repainted() == rig.image);
    assert!(strides[0] == 1 && strides[strides.len() - 1] == 4_096, "{strides:?}");
    // Its side is 30,730 cells, and a generation of its own takes 35,328.
    assert!((0.85..1.0).contains(&(last.zoom * 30_730.0 / 270.0)) && last.generation > 16 * 35_328);
}

#[test]
fn a_giants_picture_equals_a_full_repaint_near_and_far_and_through_a_dissolve() {
    for (pattern, theme) in [("Jagged Lines", STRATA), ("Turing Machine", 4), ("Catacryst", 7)] {
        let mut rig = playing(pattern, Settings { seconds: Some(seconds(8.0)), ..themed(theme) });
        let (mut presented, mut zooms) = (rig.image.clone(), Vec::new());
        rig.watch_until(8.9, |rig| {
            assert!(rig.is_exact(&mut presented), "{pattern} at {:?}", rig.now);
            zooms.push(rig.latest.zoom);
        });
        assert!(
            is_giant(&rig)
                && zooms.iter().any(|&zoom| zoom > 2.0)
                && zooms.iter().any(|&zoom| zoom < 0.2)
        );
    }
}

#[test]
fn with_a_still_camera_a_giant_is_seen_whole_and_a_breeder_stays_on_the_tiles() {
    let mut rig =
        playing("Turing Machine", Settings { camera: CameraChoice::Still, ..Settings::default() });
    rig.watch_until(5.0, |rig| assert!(!rig.latest.has_camera_moved && rig.latest.zoom < 0.2));
    assert!(is_giant(&rig) && rig.latest.generation > 10_000);
    assert!(!is_giant(&playing("Gosper's Breeder", Settings::default())));
}

/// Which of so many scenes are giants, in a library of two small patterns and the two giants.
fn giants_among(count: usize, conditions: fn() -> Conditions, seed: u64) -> Vec<usize> {
    let library = crate::files::library::Library::built_in();
    let names = library.entries().iter().map(|entry| entry.name.clone());
    let skip = names
        .filter(|name| !["Glider", "Pulsar", "Life in Life", "Jagged Lines"].contains(&&**name));
    let mut builder =
        builder(Settings { skip: skip.collect(), seed: Some(seed), ..Settings::default() });
    builder.conditions = conditions;
    let request = scene::SceneRequest::first(Size::new(64, 36), 0);
    (0..count).filter(|_| builder.build(request.clone(), &|| true).unwrap().is_giant).collect()
}

#[test]
fn a_giant_is_at_most_one_scene_in_twenty_never_the_first_and_never_on_a_battery() {
    for seed in 1..3 {
        let giants = giants_among(50, Conditions::default, seed);
        assert!(giants.len() >= 2 && giants[0] > 0, "{giants:?}");
        assert!(giants.windows(2).all(|pair| pair[1] - pair[0] >= 20), "{giants:?}");
    }
    assert_eq!(giants_among(30, on_battery, 1), [0; 0]);
}
