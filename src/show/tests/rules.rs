//! Other rules than Conway's on the screen.

use super::*;
use crate::show::scene::{Scene, SceneRequest};
use crate::show::soup_styles::STYLES;
use crate::world::grid::Edges;
use std::collections::BTreeSet;

fn soup_in(rule: &str, settings: Settings) -> Settings {
    Settings { world: WorldChoice::Soup, rule: Some(rule.parse().unwrap()), ..settings }
}

#[test]
fn with_dying_states_the_picture_kept_up_by_damage_equals_a_full_repaint() {
    let rules = ["Star Wars", "Bloomerang", "2-a3/3-k/200"].into_iter().cycle();
    for ((theme, rule), seed) in (0..Settings::default().themes.len()).zip(rules).zip(0..) {
        let soup = soup_in(rule, Settings { seed: Some(seed), ..themed(theme) });
        let acorn = Settings {
            world: WorldChoice::Life,
            pattern: Some("Acorn".into()),
            seconds: Some(seconds(9.0)),
            ..soup.clone()
        };
        for settings in [Settings { cell_size: Some(2 + 3 * seed as u32), ..soup }, acorn] {
            let mut rig = Rig::new(settings, SCREEN);
            let mut presented = rig.image.clone();
            rig.watch_until(5.0, |rig| {
                assert!(rig.is_exact(&mut presented), "theme {theme} at {:?}", rig.now);
            });
        }
    }
}

#[test]
fn in_every_theme_each_dying_state_has_a_colour_of_its_own() {
    for theme in 0..Settings::default().themes.len() {
        let settings =
            Settings { cell_size: Some(21), rate: Some(0.001), caption: false, ..themed(theme) };
        let mut rig =
            Rig::of("x = 6, y = 1, rule = //7\nABCDEF!", Settings { seconds: None, ..settings });
        rig.play_until(3.0);
        let camera = rig.show.playback.as_ref().unwrap().scene.path.first();
        let colour = |x: i64| {
            let [left, top] = camera.pixel_of(crate::world::grid::Cell::new(x, 0));
            rig.image.pixels[(top as usize + 10) * SCREEN.width as usize + left as usize + 10]
        };
        assert_eq!((0..7).map(colour).collect::<BTreeSet<u32>>().len(), 7, "theme {theme}");
    }
}

#[test]
fn a_ship_of_brians_brain_comes_round_the_screen_whole_and_paints_only_its_flips() {
    let settings = Settings {
        cell_size: Some(10),
        edges: Some(Edges::Wrap),
        seconds: Some(seconds(60.0)),
        ..at_rate(10.0)
    };
    let mut rig = Rig::of("x = 2, y = 2, rule = /2/3\n2A$2B!", settings);
    rig.play_until(2.0);
    let lit = rig.lit_pixels();
    rig.watch_until(12.0, |rig| {
        assert_eq!(rig.lit_pixels(), lit);
        assert!(rig.latest.cells.painted <= 6);
    });
    assert!(lit > 200 && rig.latest.generation > 100);
}

#[test]
fn soups_take_the_rules_in_turn_and_each_can_be_replayed() {
    let settings =
        Settings { world: WorldChoice::Soup, seconds: Some(seconds(1.0)), ..Settings::default() };
    let mut builder = builder(settings.clone());
    let request = SceneRequest::first(Size::new(160, 90), 0);
    let mut titles = BTreeSet::new();
    for _ in STYLES {
        let scene = builder.build(request.clone(), &|| true).unwrap();
        let flag = |name: &str| {
            &scene.flags[scene.flags.iter().position(|flag| flag == name).unwrap() + 1]
        };
        let replayed =
            soup_in(flag("--rule"), Settings { seed: Some(scene.spec.seed), ..settings.clone() });
        let again = super::builder(replayed).build(request.clone(), &|| true).unwrap();
        let words = |scene: &Scene| {
            let Words { title, facts, note, .. } = scene.caption.as_ref().unwrap().words.clone();
            [title, facts, note]
        };
        assert_eq!(
            (words(&again), again.path.first(), &again.pace),
            (words(&scene), scene.path.first(), &scene.pace)
        );
        titles.insert(words(&scene)[0].clone());
    }
    assert!(
        titles.len() >= 12 && titles.len() == STYLES.len() && titles.contains("Star Wars soup")
    );
}

#[test]
fn a_hooked_cross_plays_only_when_it_is_asked_for_by_name() {
    let windmill = crate::files::library::Library::built_in().get("Windmill").unwrap().clone();
    let words = |word: &str| vec![word.to_owned()];
    for (settings, plays) in [
        (Settings::default(), false),
        (Settings { only: words("oscillator"), ..Settings::default() }, false),
        (Settings { only: words("windmill"), ..Settings::default() }, true),
        (Settings { favourites: words("Windmill"), ..Settings::default() }, true),
        (Settings { pattern: Some("Windmill".into()), ..Settings::default() }, true),
    ] {
        assert_eq!(choosing::Selection::new(&settings).may_play(&windmill), plays);
    }
}
