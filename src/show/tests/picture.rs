//! What is on the screen.

use super::*;
use std::sync::atomic::{AtomicBool, Ordering};

#[test]
fn any_size_of_screen_can_be_shown() {
    let mut rig = Rig::new(Settings { seconds: Some(seconds(1.0)), ..Settings::default() }, SCREEN);
    for (step, (width, height)) in
        (1..).zip([(0, 0), (300, 2), (1, 1), (2, 300), (152, 112), (640, 360)])
    {
        rig.image = Image::new(Size::new(width, height));
        rig.call_at(rig.now);
        assert_eq!(rig.show.damage(), [Size::new(width, height).rect()]);
        rig.play_until(f64::from(step) * 1.4);
        assert!(rig.repainted() == rig.image);
    }
}

#[test]
fn in_every_theme_the_picture_kept_up_by_damage_equals_a_full_repaint() {
    let each_theme = (0..Settings::default().themes.len()).map(themed);
    for (settings, seed) in each_theme
        .chain(
            [WorldChoice::Life, WorldChoice::Soup, WorldChoice::Ecosystem, WorldChoice::Species]
                .map(|world| Settings { theme: vec![ThemeChoice::Random], world, ..themed(0) }),
        )
        .zip(0..)
    {
        let mut rig = Rig::new(Settings { seed: Some(seed), ..settings }, SCREEN);
        let mut presented = rig.image.clone();
        rig.watch_until(9.0, |rig| {
            assert!(rig.is_exact(&mut presented), "seed {seed} at {:?}", rig.now);
        });
        assert!(rig.scenes.len() > 3 && rig.frames > 40, "seed {seed}");
    }
}

#[test]
fn in_every_theme_without_footprints_a_pattern_that_has_settled_ends_as_its_cells_alone_and_sleeps()
{
    for theme in CLASSIC..Settings::default().themes.len() {
        let mut settings = Settings {
            seconds: None,
            cell_size: Some(20),
            rate: Some(8.0),
            caption: false,
            ..themed(theme)
        };
        settings.set_glow(0.0);
        // Three cells and a spark, which become a block.
        let mut rig = Rig::of(r#"{ a = ("0,0", "1,0", "0,1", "5,5"); }"#, settings);
        rig.play_until(8.0);
        let (calls, pixels) = (rig.calls, &rig.image.pixels);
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
    let (before, mut last, mut changes) = (rig.lit_pixels(), rig.image.pixels.clone(), Vec::new());
    rig.watch_until(22.0, |rig| {
        let changed = rig.image.pixels.iter().zip(&last).filter(|(new, old)| new != old).count();
        changes.extend((changed > 0).then_some(rig.now));
        assert!(changed < before / 3 && rig.lit_pixels() > before / 4, "at {:?}", rig.now);
        last = rig.image.pixels.clone();
    });
    assert!(changes.len() > 15 && changes[changes.len() - 1] < seconds(21.0), "{changes:?}");
}

#[test]
fn the_theme_key_goes_round_the_themes_and_its_choice_lasts() {
    let mut rig = Rig::of(BLINKERS, Settings::default());
    rig.control(Control::NextTheme);
    rig.control(Control::Next);
    assert_eq!(rig.latest.began.unwrap().theme, "classic");
}

#[test]
fn a_steady_frame_allocates_nothing_and_presents_little() {
    // Each shape of a fade or a footprint is made the first time that it is needed.
    for (theme, allowed, percent) in [(STRATA, 12, 60), (CLASSIC, 0, 33), (4, 40, 60)] {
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
        assert!(most_bytes < 4 * 1920 * 1080 * percent / 100, "{most_bytes} bytes");
    }
}

#[test]
fn after_an_extinction_the_screen_is_black_for_a_moment_and_then_eve_is_back() {
    let laws = crate::world::ecosystem::Laws { sunlight: 0.0, ..Default::default() };
    let mut rig =
        Rig::new(Settings { world: WorldChoice::Ecosystem, laws, ..at_rate(6.0) }, SCREEN);
    let mut is_lit = vec![true];
    rig.watch_until(2.2, |rig| is_lit.push(rig.lit_pixels() > 0));
    is_lit.dedup();
    assert_eq!(is_lit, [true, false, true]);
}

#[test]
fn a_panic_while_a_scene_plays_moves_the_show_on() {
    let mut rig = Rig::of(BLINKERS, at_rate(10.0));
    rig.allowed_panics = 1;
    // Painting panics on a frame that has lost its pixels.
    rig.show.repaint_all();
    rig.show.advance(&mut Frame::new(SCREEN, &mut []), rig.now);
    rig.play_until(1.0);
    assert_eq!((rig.show.queue.panics, rig.scenes.len()), (1, 2));
    assert!(rig.latest.generation > 0 && rig.lit_pixels() > 0);
}

#[test]
fn a_panic_while_a_scene_is_prepared_moves_the_show_on() {
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    let mut builder = builder(at_rate(10.0));
    builder.conditions = || {
        assert!(HAS_FAILED.swap(true, Ordering::SeqCst), "a fault in the builder");
        Conditions::default()
    };
    let mut rig = Rig::with(SceneWorker::inline(builder), SCREEN, 1);
    rig.play_until(1.0);
    assert_eq!((rig.show.queue.panics, rig.scenes.len()), (1, 1));
    assert!(rig.latest.generation > 0 && rig.lit_pixels() > 0);
}

#[test]
fn two_buffers_in_turn_get_the_same_pictures_as_one() {
    let glides = Settings { pattern: Some("Spacefiller".into()), ..Settings::default() };
    for (settings, end) in [(themed(STRATA), 5.0), (themed(CLASSIC), 5.0), (glides, 9.0)] {
        let mut show = Show::new(SCREEN, 0, SceneWorker::inline(builder(settings.clone())));
        let [mut latest, mut other] = [Image::new(SCREEN), Image::new(SCREEN)];
        show.advance(&mut latest.frame(), Duration::ZERO);
        Rig::new(settings, SCREEN).watch_until(end, |rig| {
            let parts = show.damage().to_vec();
            let outdated = crate::paint::Outdated { parts: &parts, latest_pixels: &latest.pixels };
            show.advance(&mut Frame { outdated: Some(outdated), ..other.frame() }, rig.now);
            std::mem::swap(&mut latest, &mut other);
            assert!(latest == rig.image, "they differ at {:?}", rig.now);
        });
    }
}
