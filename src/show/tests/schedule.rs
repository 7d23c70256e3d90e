//! What plays, and when.

use super::*;

#[test]
fn a_new_pattern_comes_every_twenty_seconds() {
    let mut rig = Rig::of(BLINKERS, Settings::default());
    rig.play_until(70.0);
    assert_eq!(rig.scenes.iter().map(|scene| scene.0).collect::<Vec<_>>(), [0.0, 20.0, 40.0, 60.0]);
}

#[test]
fn a_board_that_has_died_out_gives_way_after_two_seconds() {
    let mut rig = Rig::of(r#"{ brief = ("0,0", "1,1", "2,2"); }"#, at_rate(2.0));
    rig.play_until(4.0);
    assert_eq!(rig.scenes[1].0, 3.0);
}

#[test]
fn the_pace_is_the_same_on_any_refresh_rate() {
    for refresh in [7, 30, 60, 144] {
        let mut rig = Rig::of(BLINKERS, at_rate(12.5));
        (1..=10 * refresh)
            .for_each(|frame| rig.call_at(seconds(f64::from(frame) / f64::from(refresh))));
        assert_eq!(rig.latest.generation, 125, "{refresh} Hz");
    }
}

#[test]
fn a_still_life_presents_nothing_and_sleeps_until_the_next_scene() {
    let mut rig = Rig::of(r#"{ block = ("0,0", "1,0", "0,1", "1,1"); }"#, at_rate(30.0));
    rig.play_until(19.0);
    assert_eq!((rig.frames, rig.calls), (1, 3));
}

#[test]
fn an_hour_stopped_or_a_clock_set_back_brings_no_rush() {
    let mut rig = Rig::of(BLINKERS, at_rate(10.0));
    rig.play_until(1.0);
    rig.call_at(seconds(3601.0));
    assert_eq!((rig.latest.generation, rig.scenes.len()), (11, 1));
    rig.call_at(seconds(5.0));
    rig.play_until(6.0);
    assert_eq!(rig.latest.generation, 21);
}

#[test]
fn pausing_holds_the_scene_and_stepping_moves_it_by_one() {
    let mut rig = Rig::of(BLINKERS, at_rate(10.0));
    rig.play_until(1.0);
    rig.control(Control::TogglePause);
    assert_eq!(rig.latest.next, None);
    rig.play_until(100.0);
    rig.control(Control::Step);
    assert_eq!((rig.latest.generation, rig.latest.cells.painted), (11, 4));
    rig.control(Control::TogglePause);
    rig.control(Control::Faster);
    rig.play_until(102.0);
    assert_eq!(rig.latest.generation, 41);
    rig.play_until(120.0);
    assert_eq!(rig.scenes[1].0, 119.0);
}

#[test]
fn previous_goes_back_through_the_scenes() {
    let mut rig = Rig::of(BLINKERS, Settings::default());
    for control in [Control::Next, Control::Next, Control::Previous, Control::Previous] {
        rig.control(control);
    }
    let names = rig.names();
    assert_eq!(names[3..], [names[1], names[0]]);
}

#[test]
fn a_file_with_no_sound_pattern_leaves_the_built_in_ones_playing() {
    let mut rig = Rig::of("{ oops", Settings::default());
    rig.play_until(1.0);
    assert!(rig.lit_pixels() > 0);
}

#[test]
fn an_edit_plays_next_and_a_slip_shows_on_the_screen_while_the_rest_plays() {
    let mut rig =
        Rig::of(BLINKERS, Settings { cell_size: Some(2), seconds: None, ..themed(CLASSIC) });
    let file = rig.folder.as_ref().unwrap().path().join("patterns.plist");
    let has_notice = |rig: &Rig| {
        rig.image.pixels[..480 * 30]
            .iter()
            .chain(&rig.image.pixels[480 * 240..])
            .any(|&pixel| pixel != 0)
    };
    rig.play_until(10.0);
    assert!(!has_notice(&rig));
    std::fs::write(&file, BLINKERS.replace('}', r#"new = ("0,0", "1,0", "2,0", "3,0"); }"#))
        .unwrap();
    rig.play_until(30.0);
    assert_eq!(rig.names()[1], "new");
    std::fs::write(&file, "{ half = (").unwrap();
    rig.play_until(50.0);
    assert!(has_notice(&rig) && ["a", "b", "c"].contains(&rig.names()[2]));
}

#[test]
fn only_and_skip_choose_by_name_and_by_kind() {
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let plist = r#"{ blinker = ("0,0","1,0","2,0"); block = ("0,0","1,0","0,1","1,1"); toad = ("1,0","2,0","3,0","0,1","1,1","2,1"); dot = ("0,0"); }"#;
    for (only, skip, expected) in [
        (&["Oscillators", "DOT"][..], &["toad"][..], &["blinker", "dot"][..]),
        (&[], &["still-life", "dies"], &["blinker", "toad"]),
        (&["gun"], &[], &["blinker", "block", "dot", "toad"]),
    ] {
        let mut rig =
            Rig::of(plist, Settings { only: words(only), skip: words(skip), ..themed(0) });
        rig.play_until(20.0);
        assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(rig.names())), expected);
    }
}

#[test]
fn a_pattern_too_heavy_for_its_rate_slows_down_and_every_call_returns() {
    let mut rig = Rig::new(
        Settings {
            pattern: Some("spacefiller".into()),
            cell_size: Some(1),
            ..at_rate(1_000_000.0)
        },
        SCREEN,
    );
    rig.play_until(0.5);
    assert!((500..20_000).contains(&rig.latest.generation), "{}", rig.latest.generation);
}

#[test]
fn on_a_battery_there_are_half_the_frames_at_the_same_pace() {
    let play = |conditions: fn() -> Conditions| {
        let settings =
            Settings { pattern: Some("glider".into()), cell_size: Some(1), ..at_rate(60.0) };
        let mut builder = builder(settings);
        builder.conditions = conditions;
        let mut rig = Rig::with(SceneWorker::inline(builder), SCREEN, 0);
        rig.play_until(5.0);
        (rig.latest.generation, rig.frames - 1)
    };
    assert_eq!([play(Conditions::default), play(on_battery)], [(300, 300), (300, 150)]);
}

#[test]
fn when_all_worlds_play_life_has_most_of_the_time() {
    let mut rig = Rig::of(
        BLINKERS,
        Settings { world: WorldChoice::All, seconds: Some(seconds(0.1)), ..Settings::default() },
    );
    rig.play_until(5.95);
    let count = |names: &[&str]| rig.names().iter().filter(|name| names.contains(name)).count();
    assert_eq!(
        [
            count(&["a", "b", "c"]),
            count(&["Soup"]),
            count(&["Ecosystem"]),
            count(&["The Hunt"]),
            rig.names().len()
        ],
        [45, 5, 5, 1, 60]
    );
}

#[test]
fn neighbouring_scenes_differ_in_hue_and_in_kind_as_far_as_the_round_allows() {
    let library = crate::files::library::Library::built_in();
    let large = library
        .entries()
        .iter()
        .filter(|entry| entry.pattern.is_tree() || crate::files::library::needs_asking_for(entry));
    let skip: Vec<String> = large.map(|entry| entry.name.clone()).collect();
    let count = library.entries().len() - skip.len();
    let mut builder =
        builder(Settings { seconds: Some(seconds(1.0)), skip, ..Settings::default() });
    let request = scene::SceneRequest::first(Size::new(64, 36), 0);
    let specs: Vec<SceneSpec> =
        (0..count).map(|_| builder.build(request.clone(), &|| true).unwrap().spec).collect();
    let palette = |spec: &SceneSpec| crate::paint::Palette::of_seed(spec.seed);
    assert!(specs.windows(2).all(|pair| palette(&pair[0]).contrasts_with(palette(&pair[1]))));
    let (names, kinds): (std::collections::BTreeSet<_>, Vec<_>) = specs
        .iter()
        .map(|spec| match &spec.subject {
            scene::Subject::Pattern(entry, behaviour) => (&entry.name, behaviour.kind),
            other => panic!("{other:?}"),
        })
        .unzip();
    assert_eq!(names.len(), count);
    // Once two of a kind meet, the round has no other kind left.
    let first_repeat = kinds.windows(2).position(|pair| pair[0] == pair[1]).unwrap_or(count - 1);
    assert!(kinds[first_repeat..].iter().all(|&kind| kind == kinds[first_repeat]), "{kinds:?}");
    assert!(first_repeat > count * 5 / 6, "{kinds:?}");
}

#[test]
fn a_soup_fills_the_screen_and_gives_way_soon_after_it_has_settled() {
    let settings = Settings {
        world: WorldChoice::Soup,
        rule: Some(Default::default()),
        cell_size: Some(10),
        ..at_rate(50.0)
    };
    let mut rig = Rig::new(settings, SCREEN);
    assert!(rig.lit_pixels() > 480 * 270 / 10);
    // Frames whose picture is not that of six generations before.
    let (mut recent, mut last_change) = (VecDeque::new(), 0.0);
    while rig.scenes.len() == 1 {
        recent.push_back((rig.latest.generation, rig.image.pixels.clone()));
        if let Some((_, then)) =
            recent.pop_front_if(|(generation, _)| *generation + 6 <= rig.latest.generation)
            && then != rig.image.pixels
        {
            last_change = rig.now.as_secs_f64();
        }
        rig.call_at(rig.latest.next.unwrap());
    }
    let rest = rig.scenes[1].0 - last_change;
    assert!(last_change > 1.0 && (2.0..4.0).contains(&rest), "{last_change} and {rest}");
}
