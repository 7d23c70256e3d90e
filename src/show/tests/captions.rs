//! What captions say, where they stand, and the scene that shows the rules.

use super::*;
use crate::base::text::letters;
use crate::files::library::Library;
use crate::files::settings::CaptionTime;
use crate::world::life::Life;
use crate::world::life::classify::{classify, examine};

const LESSON: &str = "How Life Works";

fn of_pattern(name: &str) -> Settings {
    Settings { pattern: Some(name.into()), ..Settings::default() }
}

fn caption_of(rig: &Rig) -> &caption::Caption {
    rig.show.playback.as_ref().unwrap().scene.caption.as_ref().unwrap()
}

#[test]
fn every_built_in_has_a_short_plain_note_that_is_not_its_title() {
    for entry in Library::built_in().entries() {
        let note = entry.pattern.note.as_ref().expect(&entry.name).to_lowercase();
        assert!((25..=110).contains(&note.len()), "{note}");
        assert!(!letters(&note).contains(&letters(&entry.name)) || entry.name.len() < 4, "{note}");
        for jargon in
            ["oscillator", "period", "generation", "methuselah", "puffer", "c/", "still life"]
        {
            assert!(!note.contains(jargon), "{note}");
        }
    }
}

#[test]
fn a_pattern_with_no_note_gets_a_sentence_on_what_it_does() {
    let library = Library::built_in();
    for (name, sentence) in [
        ("Gosper Glider Gun", "Repeats every 30 steps, and fires a glider each time"),
        ("Period-256 Gun", "Repeats every 256 steps, and fires four gliders each time"),
        ("Period-46 MWSS Gun", "Repeats every 46 steps, and fires a small spaceship each time"),
        ("Glider", "Moves 1 square diagonally every 4 steps, and keeps its shape"),
        ("Pulsar", "Repeats every 3 steps, and so goes on for ever"),
        ("Block", "Nothing is born and nothing dies, so it never changes"),
        ("Diehard", "Vanishes after 130 steps, from a start of 7 cells"),
        ("10 Cell Row", "After 2 steps it becomes a shape that repeats every 15 steps"),
        ("Space Rake", "It travels, and fires small shapes as it goes"),
    ] {
        let mut pattern = library.get(name).unwrap().listed_pattern();
        pattern.note = None;
        let life = Life::of(&pattern);
        let words = Words::of_pattern(
            &Entry::new(pattern, None),
            examine(&life, classify(&life)),
            Some(&life),
        );
        assert_eq!(words.note, sentence);
        assert_ne!(letters(words.facts.split('·').next().unwrap()), letters(name));
    }
}

#[test]
fn no_cell_comes_under_a_caption() {
    let names = [
        "Pulsar",
        "Gosper Glider Gun",
        "Glider",
        "Copperhead",
        "Puffer Train",
        "Century",
        "Centinal",
    ];
    for (name, seed) in names.into_iter().zip(0..) {
        for (screen, caption_size) in
            [(Size::new(960, 540), 1.0), (Size::new(540, 960), 1.0), (Size::new(960, 540), 1.5)]
        {
            let theme = vec![ThemeChoice::Named(CLASSIC)];
            let mut rig = Rig::new(
                Settings { seed: Some(seed), theme, caption_size, ..of_pattern(name) },
                screen,
            );
            let text = caption_of(&rig).label(screen).rect().grown(-32);
            let seconds = caption_of(&rig).seconds;
            let mut cells = Image::new(screen);
            rig.watch_until(seconds, |rig| {
                let picture = rig.show.playback.as_mut().unwrap().scene.pair.picture();
                picture.draw(&mut cells.frame(), text, &crate::paint::DissolveRange::ALL);
            });
            assert!(
                cells.pixels.iter().all(|&pixel| pixel == 0),
                "{name} on {screen} at {caption_size}"
            );
        }
    }
}

#[test]
fn a_caption_stays_long_enough_to_be_read_twice_or_as_long_as_it_is_told() {
    let seconds_shown = |caption_time: CaptionTime| {
        let rig = Rig::new(Settings { caption_time, ..of_pattern("Gosper Glider Gun") }, SCREEN);
        let is_there = |tenth: &u32| {
            caption_of(&rig).opacity(seconds(f64::from(*tenth) / 10.0), seconds(20.0)).0 == u8::MAX
        };
        (0..200).filter(is_there).count() / 10
    };
    let times = [CaptionTime::Automatic, CaptionTime::For(seconds(3.0)), CaptionTime::Always];
    assert_eq!(times.map(seconds_shown), [12, 3, 18]);
}

#[test]
fn a_caption_that_stays_drifts_and_leaves_nothing_behind() {
    let settings = Settings {
        caption_time: CaptionTime::Always,
        seconds: Some(seconds(300.0)),
        ..of_pattern("Block")
    };
    let mut rig = Rig::new(settings, Size::new(1280, 720));
    rig.play_until(19.0);
    let (first, mut presented) = (rig.image.clone(), rig.image.clone());
    rig.watch_until(60.0, |rig| assert!(rig.is_exact(&mut presented)));
    assert!(rig.image != first);
}

#[test]
fn a_new_user_first_sees_the_lesson_unless_it_is_banned_or_has_no_words() {
    let first_scenes = |settings: Settings| {
        let folder = tempfile::tempdir().unwrap();
        [1, 2].map(|seed| {
            let mut builder = builder(Settings { seed: Some(seed), ..settings.clone() });
            builder.keep_history(folder.path().join("history.json"), || 0);
            Rig::with(SceneWorker::inline(builder), SCREEN, 0).names()[0] == LESSON
        })
    };
    assert_eq!(first_scenes(Settings::default()), [true, false]);
    assert_eq!(
        first_scenes(Settings { skip: vec![LESSON.into()], ..Settings::default() }),
        [false; 2]
    );
    assert_eq!(first_scenes(Settings { caption: false, ..Settings::default() }), [false; 2]);
}

#[test]
fn in_a_large_collection_still_lifes_and_syntheses_come_last() {
    let entry = |name: String, cells: &[(i32, i32)], gap: i32| {
        let twice = cells
            .iter()
            .flat_map(|(x, y)| [format!("\"{x},{y}\""), format!("\"{},{y}\"", x + gap)]);
        format!("\"{name}\" = ({});", twice.collect::<Vec<_>>().join(","))
    };
    let (block, blinker) = ([(0, 0), (1, 0), (0, 1), (1, 1)], [(0, 0), (1, 0), (2, 0)]);
    let entries = (10..30).flat_map(|gap| {
        [
            entry(format!("still {gap}"), &block, gap),
            entry(format!("lively {gap}"), &blinker, gap),
            entry(format!("{gap} synthesis"), &blinker, gap + 50),
        ]
    });
    let mut rig = Rig::of(
        &format!("{{{}}}", entries.collect::<String>()),
        Settings { seconds: Some(seconds(0.1)), ..at_rate(5.0) },
    );
    rig.play_until(5.95);
    let names = rig.names();
    assert!(names[..20].iter().all(|name| name.starts_with("lively")), "{names:?}");
    assert_eq!(std::collections::BTreeSet::from_iter(&names).len(), 60);
}
