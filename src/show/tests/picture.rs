//! What is on the screen.

use super::*;

#[test]
fn any_size_of_screen_can_be_shown() {
    let mut rig = Rig::new(Settings { seconds: Some(seconds(1.0)), ..Settings::default() }, SCREEN);
    for (step, (width, height)) in
        (1..).zip([(0, 0), (300, 2), (1, 1), (2, 300), (152, 112), (640, 360)])
    {
        rig.show.resize(Size::new(width, height));
        rig.call_at(rig.now);
        assert_eq!(rig.show.damage(), [Size::new(width, height).rect()]);
        rig.play_until(f64::from(step) * 1.4);
        assert_eq!(rig.show.frame(), &rig.show.stage.repainted());
    }
}

#[test]
fn in_every_theme_the_picture_kept_up_by_damage_equals_a_full_repaint() {
    let each_theme = (0..Settings::default().themes.len()).map(themed);
    for (settings, seed) in each_theme
        .chain([World::Life, World::Ecosystem, World::Species].map(|world| Settings {
            theme: None,
            world,
            ..themed(0)
        }))
        .zip(0..)
    {
        let mut rig = Rig::new(Settings { seed: Some(seed), ..settings }, SCREEN);
        let mut presented = rig.show.frame().pixels().to_vec();
        rig.watch_until(9.0, |rig| {
            crate::paint::tests::present(&rig.show.stage, &mut presented);
            assert!(
                presented == rig.show.stage.repainted().pixels(),
                "seed {seed} at {:?}",
                rig.now
            );
        });
    }
}

#[test]
fn in_every_theme_a_pattern_that_has_settled_ends_as_its_cells_alone_and_sleeps() {
    for theme in 0..Settings::default().themes.len() {
        let settings =
            Settings { seconds: None, cell_size: Some(20), rate: Some(8.0), ..themed(theme) };
        // Three cells and a spark, which become a block.
        let mut rig = Rig::of(r#"{ a = ("0,0", "1,0", "0,1", "5,5"); }"#, settings);
        rig.play_until(8.0);
        let (calls, pixels) = (rig.calls, rig.show.frame().pixels());
        assert!(
            (4 * 250..=4 * 400)
                .contains(&pixels.iter().filter(|&&pixel| pixel != pixels[0]).count()),
            "theme {theme}"
        );
        rig.play_until(19.0);
        assert_eq!(rig.calls, calls + 1, "theme {theme}");
    }
}

#[test]
fn a_scene_dissolves_into_the_next_in_under_a_second_with_no_cut() {
    let mut rig = Rig::new(
        Settings { only: vec!["Quasar".into(), "Harbor".into()], ..at_rate(0.001) },
        SCREEN,
    );
    rig.play_until(19.9);
    let lit = |rig: &Rig| rig.show.frame().pixels().iter().filter(|&&pixel| pixel != 0).count();
    let (before, mut last, mut changes) =
        (lit(&rig), rig.show.frame().pixels().to_vec(), Vec::new());
    rig.watch_until(22.0, |rig| {
        let changed =
            rig.show.frame().pixels().iter().zip(&last).filter(|(new, old)| new != old).count();
        changes.extend((changed > 0).then_some(rig.now));
        assert!(changed < before / 3 && lit(rig) > before / 4, "at {:?}", rig.now);
        last = rig.show.frame().pixels().to_vec();
    });
    assert!(changes.len() > 15 && changes[changes.len() - 1] < seconds(21.0), "{changes:?}");
}

#[test]
fn the_theme_key_goes_round_the_themes_and_its_choice_lasts() {
    let mut rig = Rig::of(BLINKERS, Settings::default());
    rig.control(Control::NextTheme);
    rig.control(Control::Next);
    assert_eq!(rig.latest.began.unwrap().theme, "greedles");
}

#[test]
fn a_steady_frame_allocates_nothing_and_presents_little() {
    // A theme that fades makes each of its stamps the first time that it is needed.
    for (theme, allowed) in [(0, 0), (3, 20)] {
        let mut rig = Rig::new(
            Settings { pattern: Some("pulsar".into()), seconds: None, ..themed(theme) },
            Size::new(1920, 1080),
        );
        rig.play_until(10.0);
        let mut most_bytes = 0;
        let counted = allocation_counter::measure(|| {
            rig.watch_until(19.0, |rig| {
                most_bytes =
                    most_bytes.max(rig.show.damage().iter().map(|rect| 4 * rect.area()).sum())
            });
        });
        assert!(counted.count_total <= allowed, "theme {theme}: {counted:?}");
        assert!(most_bytes < 4 * 1920 * 1080 / 3, "{most_bytes} bytes");
    }
}

#[test]
fn after_an_extinction_the_screen_is_black_for_a_moment_and_then_eve_is_back() {
    let laws = crate::world::ecosystem::Laws { sunlight: 0.0, ..Default::default() };
    let mut rig = Rig::new(Settings { world: World::Ecosystem, laws, ..at_rate(6.0) }, SCREEN);
    let mut is_lit = vec![true];
    rig.watch_until(2.2, |rig| {
        is_lit.push(rig.show.frame().pixels().iter().any(|&pixel| pixel != 0))
    });
    is_lit.dedup();
    assert_eq!(is_lit, [true, false, true]);
}

#[test]
fn a_panic_in_a_scene_or_in_making_one_moves_the_show_on() {
    use crate::paint::tableau::{Lattice, Look, Sitter, Sprite, Strip, Tableau};
    struct Faulty;
    impl Sitter for Faulty {
        fn step(&mut self) -> u64 {
            panic!("a fault in a world")
        }
        fn generation(&self) -> u64 {
            0
        }
        fn is_still(&self) -> bool {
            false
        }
        fn is_deserted(&self) -> bool {
            false
        }
        fn looks(&self, _: &mut [Look]) {}
        fn draw_cell(&self, _: Look, _: &mut Sprite, _: &Theme) {}
        fn draw_strip(&self, _: &mut Strip, _: &Theme) {}
    }
    let mut rig = Rig::of(BLINKERS, at_rate(10.0));
    rig.show.stage.set_layer(Box::new(Tableau::new(
        Faulty,
        Lattice::filling(SCREEN, false, false, 9),
        Arc::default(),
    )));
    rig.play_until(1.0);
    assert!(rig.scenes.len() == 2 && rig.latest.generation > 0);

    static HAS_FAILED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    let mut producer = Producer::new(
        at_rate(10.0),
        Repertoire::new(&Settings::default(), None, Default::default()).unwrap(),
        1,
        |_| {},
    );
    producer.is_on_battery = || {
        assert!(HAS_FAILED.swap(true, std::sync::atomic::Ordering::SeqCst), "a fault backstage");
        false
    };
    let mut rig = Rig::with(producer, SCREEN, tempfile::tempdir().unwrap());
    rig.play_until(1.0);
    assert!(rig.scenes.len() == 1 && rig.latest.generation > 0);
}
