//! Dimming, pausing, and doing as the system asks.

use super::*;
use crate::files::settings::Battery;

#[test]
fn the_brightness_dims_all_of_the_picture_with_or_without_a_glow() {
    for theme in [STRATA, CLASSIC] {
        let [full, dim] = [1.0, 0.25].map(|brightness| {
            let mut rig = Rig::new(
                Settings {
                    pattern: Some("Pulsar".into()),
                    brightness,
                    seconds: None,
                    ..themed(theme)
                },
                SCREEN,
            );
            let mut presented = rig.image.clone();
            rig.watch_until(2.0, |rig| assert!(rig.is_exact(&mut presented)));
            bytemuck::cast_slice::<u32, u8>(&rig.image.pixels).to_vec()
        });
        assert!(full.iter().any(|&byte| byte > 250));
        assert!(full.iter().zip(&dim).all(|(&full, &dim)| dim.abs_diff(full / 4) <= 1));
    }
}

#[test]
fn a_show_that_is_paused_from_the_start_has_a_picture_and_soon_needs_no_call() {
    let mut rig =
        Rig::new(Settings { pattern: Some("Pulsar".into()), ..Settings::default() }, SCREEN);
    rig.show.set_paused(true, rig.now);
    rig.play_until(30.0);
    assert!(rig.lit_pixels() > 0 && rig.latest.generation == 0 && rig.latest.next.is_none());
    rig.control(Control::Next);
    rig.play_until(60.0);
    assert!(rig.scenes.len() == 2 && rig.latest.generation == 0 && rig.latest.next.is_none());
}

#[test]
fn the_system_is_followed_unless_the_user_has_chosen() {
    let less_motion: fn() -> Conditions =
        || Conditions { reduces_motion: true, ..Conditions::default() };
    let scene = |settings: Settings, conditions: fn() -> Conditions, is_background: bool| {
        let mut builder = builder(Settings { pattern: Some("Pulsar".into()), ..settings });
        (builder.conditions, builder.is_background) = (conditions, is_background);
        let scene = builder.build(scene::SceneRequest::first(SCREEN, 0), &|| true).unwrap();
        (scene.settings.reduce_motion, scene.saves_power, scene.speed)
    };
    let usual = Settings::default;
    assert_eq!(scene(usual(), less_motion, false), (true, false, 1.0));
    assert_eq!(
        scene(Settings { follows_system_motion: false, ..usual() }, less_motion, false),
        (false, false, 1.0)
    );
    assert_eq!(scene(usual(), on_battery, false), (false, true, 1.0));
    assert_eq!(
        scene(Settings { battery: Battery::Play, ..usual() }, on_battery, false),
        (false, false, 1.0)
    );
    assert_eq!(scene(usual(), on_battery, true), (false, true, 0.5));
}

#[test]
fn a_query_chooses_what_plays_and_a_name_wins_over_it() {
    let played = |only: &[&str], skip: &[&str]| {
        let [only, skip] =
            [only, skip].map(|words| words.iter().map(|&word| word.to_owned()).collect());
        let plist = r#"{ gun = ("0,0", "1,0", "0,1", "1,1"); row = ("0,0", "1,0", "2,0"); walker = ("1,0", "2,1", "0,2", "1,2", "2,2"); }"#;
        let mut rig =
            Rig::of(plist, Settings { only, skip, seconds: Some(seconds(0.1)), ..at_rate(1.0) });
        rig.play_until(1.0);
        std::collections::BTreeSet::from_iter(rig.names()).into_iter().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(played(&["period:2-4"], &[]), "row walker");
    assert_eq!(played(&["period:2-4"], &["spaceship speed:c/4"]), "row");
    assert_eq!(played(&["gun", "Period:2"], &[]), "gun row");
}

#[test]
fn a_new_favourite_in_the_settings_does_not_end_the_scene_and_a_new_theme_does() {
    let settings = Settings {
        only: vec!["Pulsar".into(), "Toad".into()],
        seconds: Some(seconds(5.0)),
        ..at_rate(2.0)
    };
    let mut rig = Rig::new(settings.clone(), SCREEN);
    let favoured = Settings { favourites: vec!["Pulsar".into()], ..settings };
    for (changed, until) in
        [(favoured.clone(), 6.0), (Settings { theme: vec![ThemeChoice::Random], ..favoured }, 7.0)]
    {
        rig.show.change_worker(SceneWorker::inline(builder(changed)));
        rig.call_at(rig.now);
        rig.play_until(until);
    }
    assert_eq!(Vec::from_iter(rig.scenes.iter().map(|(at, _)| *at)), [0.0, 5.0, 6.0]);
}
