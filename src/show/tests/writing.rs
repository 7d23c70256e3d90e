//! Scenes in which gliders write, and the clock that they keep.

use super::*;
use crate::world::gliders::{ClockFace, ClockWorld};
use crate::world::life::LifeWorld;
use std::cell::Cell;
use std::rc::Rc;

fn writing(world: WorldChoice, texts: &[&str]) -> Settings {
    Settings {
        world,
        texts: texts.iter().map(|text| text.parse().unwrap()).collect(),
        ..Settings::default()
    }
}

#[test]
fn a_text_is_written_in_view_stands_still_and_is_taken_away_within_its_scene() {
    for (length, screen) in [(None, SCREEN), (Some(seconds(8.0)), SCREEN.turned())] {
        let mut rig = Rig::new(
            Settings { seconds: length, ..writing(WorldChoice::Writing, &["Back at 2"]) },
            screen,
        );
        let length = length.map_or(20.0, |length| length.as_secs_f64());
        let (mut presented, mut standing, mut population) = (rig.image.clone(), Vec::new(), 0);
        rig.watch_until(length - 0.01, |rig| {
            assert!(rig.is_exact(&mut presented));
            let playback = rig.show.playback.as_mut().unwrap();
            let life = &playback.scene.pair.of_life::<LifeWorld>().unwrap().0.life;
            population = life.population();
            if life.is_still() && population > 0 {
                assert_eq!(life.population_within(playback.camera.visible()), population);
                standing.push(rig.now.as_secs_f64());
            }
        });
        assert!(standing[standing.len() - 1] - standing[0] > length * 0.35);
        assert_eq!((population, rig.names()), (0, vec!["Writing"]));
    }
}

#[test]
fn at_a_slow_rate_the_scene_waits_for_its_first_glider() {
    let settings = Settings { rate: Some(5.0), ..writing(WorldChoice::Writing, &["Hi"]) };
    let mut rig = Rig::new(settings, SCREEN);
    rig.play_until(15.0);
    assert_eq!(rig.names(), ["Writing"]);
    assert!(rig.lit_pixels() > 0);
}

#[test]
fn texts_take_turns_alone_or_as_one_scene_in_five() {
    let scenes = |world: WorldChoice| {
        let mut builder = builder(Settings {
            only: vec!["Blinker".into()],
            finale: Some(false),
            ..writing(world, &["a", "-b"])
        });
        let request = scene::SceneRequest::first(SCREEN, 0);
        let first_flag = |_| builder.build(request.clone(), &|| true).unwrap().flags.remove(0);
        (0..12)
            .map(first_flag)
            .map(|flag| flag.strip_prefix("--write=").unwrap_or(".").to_owned())
            .collect::<String>()
    };
    assert_eq!(scenes(WorldChoice::Writing), "a-b".repeat(6));
    assert_eq!(scenes(WorldChoice::Life), ".a....-b....a");
}

#[test]
fn the_clock_is_right_as_the_minute_turns_and_after_a_sleep_and_paints_nothing_between() {
    let settings = Settings {
        world: WorldChoice::Clock,
        has_twelve_hours: Some(true),
        seconds: Some(seconds(5.0)),
        ..Settings::default()
    };
    let mut rig = Rig::new(settings, SCREEN);
    let offset = Rc::new(Cell::new(seconds(13.0 * 3600.0 + 58.0 * 60.0)));
    let its_offset = offset.clone();
    rig.show.set_local_time(move |time| LocalTime {
        since_midnight: its_offset.get() + time,
        has_twelve_hours: false,
    });
    let is_right = |rig: &mut Rig| {
        let now = LocalTime { since_midnight: offset.get() + rig.now, has_twelve_hours: true };
        let playback = rig.show.playback.as_mut().unwrap();
        let (clock, _) = playback.scene.pair.of_life::<ClockWorld>().unwrap();
        clock.world.life.cells() == ClockFace::Wide.cells(now, playback.camera.visible())
    };
    for minute in [0.0, 60.0] {
        rig.play_until(minute + 4.0);
        let (frames, calls) = (rig.frames, rig.calls);
        rig.play_until(minute + 51.0);
        assert!(rig.frames == frames && rig.calls - calls <= 50 && is_right(&mut rig));
        let mut presented = rig.image.clone();
        rig.watch_until(minute + 60.0, |rig| assert!(rig.is_exact(&mut presented)));
        assert!(rig.frames > frames + 150 && is_right(&mut rig));
    }
    rig.play_until(130.0);
    offset.set(seconds(5.0 * 3600.0));
    rig.play_until(131.0);
    assert!(is_right(&mut rig));
    assert_eq!(rig.names(), ["Clock"]);
}
