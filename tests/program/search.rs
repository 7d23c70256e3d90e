//! `patterns list` with a query.

use crate::support::*;

fn found(home: &Home, query: &str) -> Vec<String> {
    let rows = home.run(&format!("patterns list --json {query}")).json();
    rows.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_built_in_patterns_are_found_by_kind_period_finder_and_year() {
    let home = Home::new();
    assert_eq!(found(&home, "gun period:30 glider"), ["Gosper Glider Gun"]);
    assert_eq!(found(&home, "by:gosper year:1970 gun"), ["Gosper Glider Gun", "Period-60 Gun"]);
    assert_eq!(found(&home, "'by:Richard Guy'"), ["Glider"]);
    home.run("patterns list period:often").failed(2, &["period:often", "period:10-50"]);
}

#[test]
fn what_is_learned_goes_by_content_and_a_damaged_cache_is_rebuilt() {
    let home = Home::new();
    home.write_own("config.toml", "builtin = false");
    home.write_own("patterns/one.rle", "#O Ann Lee, 1999\n3o!");
    home.write_own("patterns/two.rle", "x = 0, y = 0, rule = B36/S23\nbo$2bo$3o!");
    assert_eq!(
        [found(&home, "oscillator by:lee year:1990-"), found(&home, "speed:c/4 rule:highlife")],
        [["One"], ["Two"]]
    );
    home.write_own("patterns/one.rle", "2o$2o!");
    assert_eq!(found(&home, "still life"), ["One"]);

    let files = walkdir::WalkDir::new(&home.path).into_iter().map(|file| file.unwrap().into_path());
    let cache = files.into_iter().find(|file| file.ends_with("facts.json.gz")).unwrap();
    let sound = std::fs::read(&cache).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 4;
    for damaged in [&flipped, &sound[..sound.len() / 2], b"junk"] {
        std::fs::write(&cache, damaged).unwrap();
        let finished = home.run("patterns list spaceship");
        assert!(
            finished.err.is_empty()
                && finished.out.starts_with("Two")
                && finished.out.lines().count() == 1
        );
        assert!(std::fs::read(&cache).unwrap() != damaged);
    }
}
