//! Scenes in the order of a file.

use super::*;
use crate::base::problem::WARNINGS;
use crate::files::settings::Playlist;

const LESSON: &str = "
[[scene]]
pattern = 'Glider'
seconds = 3
title = 'Five cells'
caption = 'Watch the front'
[[scene]]
pattern = 'dot.rle'
seconds = 5
[[scene]]
world = 'clock'
seconds = 2
[[scene]]
write = 'Hi'
seconds = 4
";

fn playing(text: &str) -> Rig {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lesson.toml");
    std::fs::write(&file, text).unwrap();
    std::fs::write(folder.path().join("dot.rle"), "#N Dot\no!").unwrap();
    let settings =
        Settings { playlist: Some(file.to_str().unwrap().into()), ..Settings::default() };
    Rig { folder: Some(folder), ..Rig::new(settings, SCREEN) }
}

#[test]
fn each_scene_has_its_own_time_and_words_even_if_it_dies_and_then_it_starts_again() {
    let mut rig = playing(LESSON);
    let words = rig.show.playback.as_ref().unwrap().scene.caption.as_ref().unwrap().words.clone();
    assert_eq!([words.title, words.note], ["Five cells", "Watch the front"]);
    rig.play_until(14.5);
    let scenes: Vec<(f64, &str)> =
        rig.scenes.iter().map(|(at, name)| (*at, name.as_str())).collect();
    assert_eq!(
        scenes,
        [(0.0, "Glider"), (3.0, "Dot"), (8.0, "Clock"), (10.0, "Writing"), (14.0, "Glider")]
    );
}

#[test]
fn next_goes_on_from_wherever_previous_has_led() {
    let mut rig = playing(LESSON);
    for control in [
        Control::Next,
        Control::Next,
        Control::Previous,
        Control::Previous,
        Control::Next,
        Control::Next,
        Control::Next,
    ] {
        rig.control(control);
    }
    assert_eq!(rig.names(), ["Glider", "Dot", "Clock", "Dot", "Glider", "Dot", "Clock", "Writing"]);
}

#[test]
fn a_scene_that_cannot_play_is_named_by_its_line_once_and_the_rest_play() {
    WARNINGS.take();
    let mut rig = playing(&LESSON.replace("dot.rle", "Pulsra"));
    rig.play_until(13.0);
    assert_eq!(rig.names(), ["Glider", "Clock", "Writing", "Glider", "Clock"]);
    let said = WARNINGS.take();
    assert!(
        matches!(&said[..], [fault] if fault.to_string().contains("lesson.toml, line 8") && fault.advice().unwrap().contains("Pulsar")),
        "{said:?}"
    );
}

#[test]
fn with_no_scene_to_play_the_library_plays_and_shows_the_fault() {
    let rig = playing("Dear class");
    let scene = &rig.show.playback.as_ref().unwrap().scene;
    assert!(scene.warning.as_ref().unwrap().to_string().contains("lesson.toml, line 1"));
}

#[test]
fn the_built_in_playlists_have_no_fault_and_the_introduction_takes_five_minutes() {
    WARNINGS.take();
    let lengths = Playlist::NAMES.map(|name| {
        builder(Settings { playlist: Some(name.into()), ..Settings::default() })
            .playlist_length(SCREEN)
            .unwrap()
            .as_secs()
    });
    assert_eq!((lengths, WARNINGS.take()), ([300, 293], Vec::new()));
}

#[test]
fn a_blank_screen_is_black_and_still_until_a_key_brings_the_same_scene_back() {
    let mut rig = playing(LESSON);
    rig.play_until(2.0);
    let generation = rig.latest.generation;
    rig.control(Control::ToggleBlank);
    rig.play_until(30.0);
    assert_eq!((rig.lit_pixels(), rig.latest.generation), (0, generation));
    rig.control(Control::Next);
    assert!(rig.lit_pixels() > 0 && rig.names() == ["Glider"]);
    rig.play_until(31.5);
    assert_eq!(rig.names(), ["Glider", "Dot"]);
}
