use super::*;
use crate::world::grid::picture;
use std::fs;

struct Home(tempfile::TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn library(&self, with_builtin: bool) -> Library {
        let mut library = Library::of_user(with_builtin, Some(&Folders::within(self.0.path())));
        library.refresh(Depth::Whole);
        library
    }
}

fn names(library: &Library) -> Vec<&str> {
    library.entries().iter().map(|entry| entry.name.as_str()).collect()
}

#[test]
fn the_users_plist_adds_patterns_and_replaces_ours_of_the_same_name() {
    let library =
        Home::with(&[("patterns.plist", r#"{ glider = ("0,0"); Mine = ("1,0"); }"#)]).library(true);
    assert_eq!(library.entries().len(), builtin::entries().len() + 1);
    assert_eq!(library.get("GLIDER").unwrap().pattern.cell_list(), picture("O"));
    assert_eq!(library.get("mine").unwrap().pattern.cell_list(), picture(".O"));
}

#[test]
fn an_unreadable_plist_gives_a_problem_and_the_built_in_patterns() {
    let library = Home::with(&[("patterns.plist", "<plist><dict><key>")]).library(true);
    assert_eq!(
        (library.entries().len(), library.problems().count()),
        (builtin::entries().len(), 1)
    );
}

#[test]
fn no_files_are_no_problem() {
    assert_eq!(Home::with(&[]).library(true).problems().count(), 0);
}

#[test]
fn a_half_saved_file_keeps_its_last_good_version() {
    let home = Home::with(&[("patterns.plist", r#"{ a = ("0,0"); }"#)]);
    let mut library = home.library(false);
    assert!(!library.refresh(Depth::Whole));
    home.write("patterns.plist", r#"{ b = ("0,"#);
    library.refresh(Depth::Whole);
    assert_eq!((names(&library), library.problems().count()), (vec!["a"], 1));
    home.write("patterns.plist", r#"{ b = ("0,0", "0,1"); }"#);
    library.refresh(Depth::Whole);
    assert_eq!((names(&library), library.problems().count()), (vec!["b"], 0));
}

#[test]
fn an_unknown_name_gets_the_nearest_names() {
    let report = Library::built_in()
        .find("pulsra", Default::default())
        .unwrap_err()
        .report(annotate_snippets::Level::ERROR);
    assert!(report.contains("nearest in the library: \"Pulsar\""), "{report}");
}

#[test]
fn a_bundles_patterns_replace_ours_and_yield_to_the_users() {
    let home = Home::with(&[
        ("bundled", r#"{ Glider = ("0,0"); Acorn = ("0,0"); }"#),
        ("patterns.plist", r#"{ Acorn = ("1,0"); }"#),
    ]);
    let folders = Folders {
        bundled_patterns: Some(home.0.path().join("bundled")),
        ..Folders::within(home.0.path())
    };
    let mut library = Library::of_user(true, Some(&folders));
    assert_eq!(
        ["glider", "acorn"].map(|name| library
            .find(name, Default::default())
            .unwrap()
            .pattern
            .cell_list()),
        [picture("O"), picture(".O")]
    );
    assert_eq!(library.entries().len(), builtin::entries().len());
}

#[test]
fn twins_play_once_and_two_patterns_of_one_name_both_stay() {
    let library = Home::with(&[
        ("patterns/boat.cells", "! boat.cells\nOO.\nO.O\n.O."),
        ("patterns/boat.rle", "#N The boat\n#O Somebody\n2o$obo$bo!"),
        ("patterns/more/one.rle", "#N Same\no!"),
        ("patterns/more/two.rle", "#N same\n2o!"),
        ("patterns/two.rle~", "an editor's backup"),
    ])
    .library(false);
    assert_eq!(
        (names(&library), library.problems().count()),
        (vec!["The boat", "Same", "same (2)"], 0)
    );
    assert_eq!(library.get("boat").unwrap().name, "The boat");
}

#[test]
fn a_sample_reads_little_of_a_large_folder_and_the_rest_does_not_count_as_changed() {
    let home = Home::with(&[]);
    (1..=300)
        .for_each(|length| home.write(&format!("patterns/{length}.rle"), &format!("{length}o!")));
    let mut library = Library::of_user(false, Some(&Folders::within(home.0.path())));
    library.refresh(Depth::Sample(5));
    assert!((1..=refresh::SAMPLED_FILES).contains(&library.entries().len()));
    library.refresh(Depth::Whole);
    assert_eq!((library.entries().len(), library.take_changed().is_none()), (300, true));
    home.write("patterns/new.rle", "obo!");
    library.refresh(Depth::Whole);
    assert_eq!(library.take_changed().unwrap().name, "New");
}

#[test]
fn past_the_savers_limits_a_pattern_or_the_rest_of_a_folder_is_left_out_with_a_problem() {
    let long_name = format!("#N {}\no!", "ab ".repeat(9_000));
    let home = Home::with(&[
        ("patterns/a.rle", &long_name),
        ("patterns/b.rle", "2o!"),
        ("patterns/c.rle", "3o!"),
    ]);
    let mut limits = Limits::SAVER;
    limits.library_bytes = 3_500;
    let mut library = Library::of_user(false, Some(&Folders::within(home.0.path())));
    library.limits = limits;
    library.refresh(Depth::Whole);
    let problems: Vec<String> = library.problems().map(ToString::to_string).collect();
    assert_eq!(names(&library), ["B"]);
    assert!(
        problems[0].contains("limit of 16 KiB") && problems[1].contains("the last 1 of its files"),
        "{problems:?}"
    );
}

#[test]
fn a_new_file_that_had_to_wait_for_a_later_refresh_still_counts_as_changed() {
    let home = Home::with(&[("patterns/old.rle", "o!")]);
    let mut library = home.library(false);
    home.write("patterns/new.rle", "2o!");
    library.refresh_while(Depth::Whole, &mut |_| false);
    assert_eq!((names(&library), library.is_read_whole()), (vec!["Old"], false));
    library.refresh(Depth::Whole);
    assert_eq!(library.take_changed().unwrap().name, "New");
}

#[test]
fn of_a_large_archive_the_first_scene_waits_for_nothing_or_for_a_sample() {
    use std::io::Write;
    let home = Home::with(&[("patterns/.keep", "")]);
    let mut writer =
        zip::ZipWriter::new(fs::File::create(home.0.path().join("patterns/all.zip")).unwrap());
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for length in 1..=2_000 {
        writer.start_file(format!("row-{length}.rle"), stored).unwrap();
        write!(writer, "{length}o!").unwrap();
    }
    writer.finish().unwrap();
    for (with_builtin, expected) in [(true, 0..=0), (false, 40..=48)] {
        let mut library = Library::of_user(with_builtin, Some(&Folders::within(home.0.path())));
        let own = |library: &Library| {
            library.entries().iter().filter(|entry| entry.file.is_some()).count()
        };
        library.refresh(Depth::Sample(7));
        assert!(expected.contains(&own(&library)) && !library.is_read_whole());
        library.refresh(Depth::Whole);
        assert_eq!((own(&library), library.take_changed().is_none()), (2_000, true));
        assert!(!library.refresh(Depth::Whole));
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_by_one_of_the_same_age_and_length_is_read_again() {
    let home = Home::with(&[("patterns/a.rle", "2o!"), ("other.rle", "3o!")]);
    let [own, other] = ["patterns/a.rle", "other.rle"].map(|name| home.0.path().join(name));
    let written = own.metadata().unwrap().modified().unwrap();
    fs::File::options().write(true).open(&other).unwrap().set_modified(written).unwrap();
    let mut library = home.library(false);
    fs::rename(other, own).unwrap();
    library.refresh(Depth::Whole);
    assert_eq!(library.take_changed().unwrap().pattern.population(), 3);
}

#[test]
fn an_undo_puts_the_files_back_or_only_the_pattern_if_they_have_changed_since() {
    let text = r#"{ a = (/* Mine. */ "0,0"); b = ("1,0"); }"#;
    for is_changed in [false, true] {
        let home = Home::with(&[("patterns.plist", text), ("patterns/more/a.rle", "o!")]);
        let folders = Folders::within(home.0.path());
        let own = UserPatterns::open(&folders, false).unwrap();
        let undo = Undo::of_removing(home.library(false).get("a").unwrap(), own).unwrap();
        assert_eq!(names(&home.library(false)), ["b"]);
        if is_changed {
            home.write("patterns.plist", r#"{ c = ("1,0"); }"#);
        }
        undo.apply(&folders).unwrap();
        let library = home.library(false);
        assert!(
            library.get("a").is_some() && library.get(if is_changed { "c" } else { "b" }).is_some()
        );
        assert_eq!(fs::read_to_string(folders.patterns_file()).unwrap() == text, !is_changed);
        assert_eq!(home.0.path().join("patterns/more/a.rle").exists(), !is_changed);
    }
}

#[test]
fn a_pattern_in_the_folder_keeps_a_name_that_one_for_beginners_has() {
    let library =
        Home::with(&[("patterns/ship.rle", "b3o$3o$o!"), ("patterns/block.rle", "2o$2o!")])
            .library(true);
    for (name, population) in [("ship", 7), ("block", 4)] {
        let entry = library.get(name).unwrap();
        assert!(entry.file.is_some() && entry.pattern.population() == population);
    }
    assert!(library.get("Ship (2)").is_none() && library.get("Loaf").is_some());
}
