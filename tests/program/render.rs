//! `render`, and what `patterns show` finds out.

use crate::support::*;
use serde_json::json;

fn rendered(home: &Home, options: &str, file: &str) -> Vec<u8> {
    home.run(&format!("render --size 320x180 {options} -o {file}")).succeeded();
    std::fs::read(home.path.join(file)).unwrap()
}

#[test]
fn a_png_shows_the_moment_asked_for() {
    let home = Home::new();
    let at = |seconds: f64| {
        Picture::from_png(&rendered(
            &home,
            &format!("--pattern glider --cell-size 8 --rate 1 --no-caption --at {seconds}"),
            "a.png",
        ))
    };
    assert_eq!([at(0.0).cells(8), at(1.5).cells(8)], [".O. ..O OOO", "O.O .OO .O."]);
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    let home = Home::new();
    for file in ["a.png", "a.gif"] {
        let with_seed = |seed: u32| {
            rendered(
                &home,
                &format!("--seconds 1 --at 2 --duration 1.5 --theme random --seed {seed}"),
                file,
            )
        };
        assert!(with_seed(5) == with_seed(5) && with_seed(5) != with_seed(6), "{file}");
    }
    assert!(!home.path.join(".local").exists(), "a render is no part of the history");
}

#[test]
fn a_gif_lasts_its_duration_and_ends_on_the_same_picture_as_a_png() {
    let (home, options) = (Home::new(), "--pattern pulsar --theme classic --seed 1 --no-caption");
    let bytes = rendered(&home, &format!("{options} --duration 2"), "a.gif");
    let frames = gif::DecodeOptions::new().read_info(bytes.as_slice()).unwrap().into_iter();
    let hundredths: u16 = frames.map(|frame| frame.unwrap().delay).sum();
    let pixels = gif_pictures(&bytes).pop().unwrap();
    assert_eq!(hundredths, 200);
    assert!(
        pixels
            == Picture::from_png(&rendered(&home, &format!("{options} --at 1.96"), "a.png")).pixels
    );
}

#[test]
fn a_wrong_request_writes_nothing() {
    let home = Home::new();
    home.run("render -o a.jpg").failed(2, &[".png, .gif, .mp4 or .webm"]);
    home.run("render -o a.png --theme neon").failed(2, &["neon", "greedles"]);
    home.run("render -o a.png --pattern pulsra").failed(1, &["Pulsar"]);
    assert_eq!(home.path.read_dir().unwrap().count(), 0);
}

#[test]
fn show_reports_the_kind_and_its_figures() {
    for (name, expected) in [
        ("pulsar", json!({"kind": "oscillator", "period": 3})),
        ("glider", json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1})),
        ("'gosper glider gun'", json!({"kind": "gun", "period": 30})),
        ("r-pentomino", json!({"kind": "methuselah", "lifespan": 1103})),
        ("diehard", json!({"kind": "dies", "lifespan": 130})),
    ] {
        let mut facts = Home::new().run(&format!("patterns show {name} --json")).json();
        facts
            .as_object_mut()
            .unwrap()
            .retain(|key, _| ["kind", "period", "dx", "dy", "lifespan"].contains(&key.as_str()));
        assert_eq!(facts, expected);
    }
}

#[test]
fn show_gives_the_two_lines_of_the_caption_and_keeps_the_name() {
    let home = Home::new();
    home.write(
        "row.rle",
        "#N tenrow.rle\n#O Someone\n#C https://example.org/wiki/Row_of_ten_cells\n10o!",
    );
    let facts = home.run("patterns show --json row.rle").json();
    assert_eq!(
        [&facts["name"], &facts["title"], &facts["caption"], &facts["kind"]],
        [
            "Tenrow",
            "Ten row",
            "Becomes a period-15 oscillator after 2 generations · Someone",
            "other"
        ]
    );
    let facts = home.run("patterns show --json 'Total Aperiodic'").json();
    assert!(facts["kind"] == "puffer" && facts.get("period").is_none(), "{facts}");
}

#[test]
fn marks_are_drawn_only_when_asked_for_or_in_the_field_theme() {
    let home = Home::new();
    let picture = |options: &str| {
        rendered(
            &home,
            &format!("--habitat sexes --cell-size 30 --seed 1 --at 0 {options}"),
            "a.png",
        )
    };
    assert!(picture("") != picture("--marks") && picture("") == picture("--no-marks"));
    assert!(picture("--theme field") == picture("--theme field --marks"));
}

#[test]
fn a_repeated_theme_flag_makes_a_list_and_beats_the_file() {
    let home = Home::new();
    home.write_own("config.toml", "theme = ['ember', 'orchid']");
    let corner = |seed: u32| {
        let options =
            format!("--pattern pulsar --theme paper --theme field --no-caption --seed {seed}");
        Picture::from_png(&rendered(&home, &options, "a.png")).pixels[0]
    };
    assert_eq!([0, 2].map(corner), [0xf3_ee_e2, 0xff_ff_ff]);
    home.run("render -o a.png --theme paper --theme neon").failed(2, &["'neon'"]);
}

/// Each picture of a GIF, as a viewer shows it.
pub fn gif_pictures(bytes: &[u8]) -> Vec<Vec<u32>> {
    let mut decoding = gif::DecodeOptions::new();
    decoding.set_color_output(gif::ColorOutput::RGBA);
    let decoder = decoding.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut pixels = vec![0; width * usize::from(decoder.height())];
    let shown = |frame: gif::Frame| {
        for (at, rgba) in frame.buffer.chunks(4).enumerate().filter(|(_, rgba)| rgba[3] != 0) {
            let x = usize::from(frame.left) + at % usize::from(frame.width);
            let y = usize::from(frame.top) + at / usize::from(frame.width);
            pixels[y * width + x] = u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]);
        }
        pixels.clone()
    };
    decoder.into_iter().map(Result::unwrap).map(shown).collect()
}

#[test]
fn a_loop_has_one_picture_for_each_generation_of_a_period() {
    let home = Home::new();
    for (pattern, period) in [("pulsar", 3), ("copperhead", 10), ("'Gosper Glider Gun'", 30)] {
        let options = format!("--pattern {pattern} --theme classic --loop");
        let mut pictures = gif_pictures(&rendered(&home, &options, "a.gif"));
        assert_eq!(pictures.len(), period, "{pattern}");
        pictures.sort();
        pictures.dedup();
        assert_eq!(pictures.len(), period, "{pattern}");
    }
    home.run("render --pattern acorn --loop -o b.gif").failed(1, &["Acorn", "no period"]);
    home.run("render --loop -o b.gif").failed(2, &["--pattern"]);
    home.run("render --pattern pulsar --loop -o b.png").failed(2, &[".gif"]);
    assert!(!home.path.join("b.gif").exists());
}
