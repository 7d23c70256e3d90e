//! No scene flashes, by the pixels that it puts on the screen.

use super::photometer::Photometer;
use super::*;
use crate::files::library::Library;
use crate::show::soup_styles::STYLES;

/// `LIFESCREEN_FLASH_SIZE=1920x1080` takes another size, and `--nocapture` shows each share.
fn screen() -> Size {
    let size = std::env::var("LIFESCREEN_FLASH_SIZE").unwrap_or("960x540".to_owned());
    let (width, height) = size.split_once('x').unwrap();
    Size::new(width.parse().unwrap(), height.parse().unwrap())
}

struct Reading {
    share: f64,
    blurred_seconds: f64,
}

fn measure(name: &str, mut rig: Rig, seconds: f64) -> Reading {
    let Size { width, height } = rig.image.size;
    let mut meter = Photometer::new(width as usize, height as usize);
    meter.look(&rig.image, rig.show.damage(), 0.0);
    let (mut blurred_seconds, mut last) = (0.0, 0.0);
    rig.watch_until(seconds, |rig| {
        let now = rig.now.as_secs_f64();
        meter.look(&rig.image, rig.show.damage(), now);
        if rig.show.flash_guard.is_blurring() {
            blurred_seconds += now - last;
        }
        last = now;
    });
    let (share, at) = meter.worst;
    println!("{share:.3} at {at:.1} s, blurred for {blurred_seconds:.1} s: {name}");
    Reading { share, blurred_seconds }
}

#[track_caller]
fn assert_calm(name: &str, settings: Settings, seconds: f64) -> Reading {
    let reading = measure(name, Rig::new(settings, screen()), seconds);
    assert!(reading.share <= 0.25, "{name}: {:.3} of a field flashes", reading.share);
    reading
}

/// Returns the share of their time for which they are blurred.
fn check_built_ins(are_large: bool) -> f64 {
    let library = Library::built_in();
    let entries = library.entries().iter().filter(|entry| entry.pattern.is_tree() == are_large);
    let blurred = entries.zip(0..).map(|(entry, seed)| {
        let pattern = Some(entry.name.clone());
        // `LIFESCREEN_FLASH_SIZE` also gives each a finale that can have one.
        let finale = Some(seed % 3 == 0 || std::env::var_os("LIFESCREEN_FLASH_SIZE").is_some());
        let settings = Settings { pattern, finale, seed: Some(seed), ..Settings::default() };
        assert_calm(&entry.name, settings, 21.0).blurred_seconds / 21.0
    });
    let blurred: Vec<f64> = blurred.collect();
    blurred.iter().sum::<f64>() / blurred.len() as f64
}

#[test]
fn no_small_built_in_flashes_and_they_are_seldom_blurred() {
    let blurred = check_built_ins(false);
    assert!(blurred < 0.03, "{blurred}");
}

#[test]
fn no_large_built_in_or_giant_flashes() {
    let blurred = check_built_ins(true);
    assert!(blurred > 0.0 && blurred < 0.2, "{blurred}");
}

#[test]
fn no_writing_flashes() {
    for text in ["#", "WM@ WM@", &"@#WM ".repeat(24)] {
        let texts = vec![text.parse().unwrap()];
        assert_calm(
            text,
            Settings { world: WorldChoice::Writing, texts, ..Settings::default() },
            21.0,
        );
    }
}

#[test]
fn no_soup_flashes() {
    let wild = ["B1357/S1357", "B1/S", "B2/S", "/1234/3", "B1e2-k345/S"];
    for (rule, seed) in STYLES.iter().map(|style| style.rule).chain(wild).zip(0..) {
        let settings = Settings {
            world: WorldChoice::Soup,
            rule: Some(rule.parse().unwrap()),
            seed: Some(seed),
            ..Settings::default()
        };
        assert_calm(rule, settings, 30.0);
    }
}

/// `count` copies of a picture each way, `gap` cells from one to the next, as RLE.
fn field(picture: &str, gap: usize, count: usize, rule: &str, more: &str) -> String {
    let mut rows: Vec<String> = picture.split(' ').map(str::to_owned).collect();
    rows.resize(gap, String::new());
    let row = |row: &String| format!("{row:b<gap$}").repeat(count) + "$\n";
    format!(
        "x = 0, y = 0, rule = {rule}\n{}{more}!",
        String::from_iter(rows.iter().map(row)).repeat(count)
    )
}

fn playing(rle: &str, settings: Settings) -> (Settings, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("field.rle");
    std::fs::write(&file, rle).unwrap();
    (Settings { patterns: vec![file], ..settings }, folder)
}

const BLINKER: &str = "bbb ooo";
const PHOENIX: &str = "bbbbo bbobo bbbbbbo oo bbbbbboo bo bbbobo bbbo";
/// Far enough off not to reach the field. They make the pattern fast, and its camera move.
const ACORN: &str = "200$bo$3bo$2o2b3o";
const GUN: &str = "60$24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o";

#[test]
fn no_field_that_is_made_to_defeat_the_guard_flashes() {
    for (name, rle) in [
        ("blinkers and an acorn", field(BLINKER, 4, 60, "B3/S23", ACORN)),
        ("blinkers past the budget", field(BLINKER, 4, 330, "B3/S23", GUN)),
        ("over a million blinking cells", field(BLINKER, 4, 600, "B3/S23", GUN)),
        ("phoenixes and a gun", field(PHOENIX, 10, 40, "B3/S23", GUN)),
        ("phoenixes past the budget", field(PHOENIX, 10, 150, "B3/S23", ACORN)),
        ("a growing replicator", field("oo ob", 2, 1, "B1357/S1357", "")),
        ("a wide explosion", field("oo ob", 40, 30, "B1/S", "")),
        ("stripes that swap", field("oo", 2, 150, "B4678/S", "")),
    ] {
        for theme in [STRATA, CLASSIC] {
            let settings = Settings { seconds: None, ..themed(theme) };
            let (settings, _folder) = playing(&rle, settings);
            assert_calm(name, settings, 20.0);
        }
    }
}

#[test]
fn scenes_too_short_to_see_do_not_flash() {
    let theme = vec![ThemeChoice::Named(CLASSIC), ThemeChoice::Named(8)];
    let settings = Settings {
        seconds: Some(seconds(0.05)),
        pattern: Some("Pulsar".into()),
        theme,
        ..themed(0)
    };
    assert!(assert_calm("black and white scenes", settings, 6.0).blurred_seconds > 1.0);
}

#[test]
fn after_a_blur_the_picture_is_exact_again() {
    let settings = Settings { pattern: Some("Life in Life".into()), ..Settings::default() };
    let mut rig = Rig::new(settings, SCREEN);
    let mut was_blurred = false;
    rig.watch_until(19.0, |rig| was_blurred |= rig.show.flash_guard.is_blurring());
    assert!(was_blurred && rig.repainted() == rig.image);
}

#[test]
fn a_rate_that_the_user_set_is_kept_with_one_warning() {
    for (rate, warnings) in [(5.0, 0), (20.0, 1)] {
        let settings = Settings { seconds: Some(seconds(3.0)), ..at_rate(rate) };
        let (settings, _folder) =
            playing(&field("oo ob", 5, 9, "B1357/S1357:T48,48", ""), settings);
        let source = PatternSource::new(&settings, None, Default::default()).unwrap();
        let worker = SceneWorker::inline(SceneBuilder::new(settings, source, 1));
        let reading = measure("a set rate", Rig::with(worker, SCREEN, 0), 8.0);
        assert_eq!((reading.share > 0.25, reading.blurred_seconds), (warnings == 1, 0.0));
        let said = crate::base::problem::WARNINGS.take();
        assert!(
            said.len() == warnings && said.iter().all(|text| text.to_string().contains("flashes"))
        );
    }
}

#[test]
fn a_loop_is_slowed_until_it_does_not_flash() {
    let pentadecathlon = "2$2bo4bo$2ob4ob2o$2bo4bo";
    let rle = field(BLINKER, 4, 12, "B3/S23", &format!("4${pentadecathlon}"));
    let pattern = crate::files::formats::read(rle.as_bytes()).unwrap().patterns.remove(0);
    let looped = |rate: Option<f64>| {
        let settings = Settings { rate, ..themed(CLASSIC) };
        PeriodLoop::new(&pattern, SCREEN, settings.theme_for(0), &settings).unwrap()
    };
    let (chosen, set) = (looped(None), looped(Some(11.0)));
    assert!(chosen.period() == 30 && chosen.rate < 6.0 && !chosen.flashes, "{}", chosen.rate);
    assert!(set.rate == 11.0 && set.flashes);
}
