//! A credit stays only with the cells that earned it.

use super::tests::click;
use super::*;
use crate::files::folders::Folders;
use crate::files::formats::{self, Format};
use crate::files::library::{Library, UserPatterns};
use std::fs;

fn acorn() -> Model {
    let mut model = Model::default();
    model.load(Loadable::of(Library::built_in().get("Acorn").unwrap().listed_pattern()).unwrap());
    model
}

fn is_credited(model: &Model) -> bool {
    let Pattern { credit, note, .. } = model.edits.state().pattern();
    assert_eq!(model.copy().unwrap().contains("Corderman"), credit.is_some());
    assert!(credit.is_some() || note.is_none());
    credit.is_some()
}

#[test]
fn it_survives_a_move_a_turn_a_board_a_run_and_an_edit_that_is_taken_back() {
    let changes: [fn(&mut Model); 7] = [
        |model| model.nudge(Cell::new(3, 1)).unwrap(),
        |model| model.turn(Turn::Clockwise).unwrap(),
        |model| model.turn(Turn::FlipX).unwrap(),
        |model| model.set_board(Board::torus(40, 40)).unwrap(),
        |model| (0..2).for_each(|_| click(model, Cell::new(1, 30))),
        |model| (0..9).for_each(|_| model.step()),
        |model| {
            model.stop_and(EditHistory::clear);
            model.stop_and(EditHistory::undo);
        },
    ];
    let mut model = acorn();
    model.select_all();
    for (index, change) in changes.into_iter().enumerate() {
        change(&mut model);
        assert!(is_credited(&model), "{index}");
    }
}

#[test]
fn other_cells_or_another_rule_lose_it() {
    let changes: [fn(&mut Model); 4] = [
        |model| click(model, Cell::new(30, 30)),
        |model| {
            model.stop_and(EditHistory::clear);
            (0..7).for_each(|x| click(model, Cell::new(x, 0)));
        },
        |model| model.set_rule("B36/S23".parse().unwrap()).unwrap(),
        |model| {
            model.step();
            click(model, Cell::new(30, 30));
            model.step();
        },
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut model = acorn();
        change(&mut model);
        assert!(!is_credited(&model), "{index}");
    }
}

#[test]
fn the_library_gets_the_author_that_was_typed_and_not_that_of_what_it_replaces() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::within(home.path());
    let mut model = acorn();
    for (x, author, expected) in [(30, " Ann ", Some("Ann")), (40, "", None)] {
        click(&mut model, Cell::new(x, 30));
        assert_eq!(model.credit_at(Moment::Now), "");
        let own = UserPatterns::open(&folders, true).unwrap();
        model.save_to_library("Mine", [author, ""], Moment::Now, true, own).unwrap();
        assert_eq!(open(&folders.patterns_file()).unwrap().pattern.credit.as_deref(), expected);
        assert_eq!(model.credit_at(Moment::Now), expected.unwrap_or_default());
    }
}

#[test]
fn a_file_of_any_format_loses_it_with_the_cells_and_gets_it_back_with_them() {
    for (format, _, extension) in FORMATS {
        let home = tempfile::tempdir().unwrap();
        let (folders, path) =
            (Folders::within(home.path()), home.path().join(format!("a.{extension}")));
        let mut original = acorn().edits.state().pattern();
        original.comments = vec!["A remark.".into()];
        fs::write(&path, formats::write(&original, format).unwrap()).unwrap();
        let mut model = Model::default();
        model.load(open(&path).unwrap());
        let saved = |model: &mut Model| {
            model.save(model.file().unwrap(), &[], &folders).unwrap();
            let text = fs::read_to_string(&path).unwrap();
            assert!(text.contains("A remark.") || format == Format::Plist, "{text}");
            (open(&path).unwrap().pattern.credit, text.matches("Corderman").count())
        };
        assert_eq!(saved(&mut model), (original.credit.clone(), 1), "{format:?}");
        click(&mut model, Cell::new(30, 30));
        assert_eq!(saved(&mut model), (None, 0), "{format:?}");
        model.stop_and(EditHistory::undo);
        assert_eq!(saved(&mut model), (original.credit, 1), "{format:?}");
    }
}

#[test]
fn a_draft_of_other_cells_has_none() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::within(home.path());
    let mut model = acorn();
    click(&mut model, Cell::new(30, 30));
    Recovery::new(&folders).follow(&model);
    let mut restored = Model::default();
    Recovery::new(&folders).restore(Draft::left_behind(&folders).pop().unwrap(), &mut restored);
    assert!(restored.life().population() == 8 && !is_credited(&restored));
}
