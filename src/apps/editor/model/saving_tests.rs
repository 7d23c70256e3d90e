use super::tests::{click, drawn};
use super::*;
use crate::base::problem::Result;
use crate::files::folders::Folders;
use crate::files::formats::Format;
use crate::files::library::{Depth, Library, UserPatterns};
use crate::world::grid::picture;
use crate::world::life::tests::GLIDER;
use std::fs;
use std::path::{Path, PathBuf};

struct Desk {
    home: tempfile::TempDir,
    folders: Folders,
    model: Model,
}

impl Desk {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        Self { folders: Folders::within(home.path()), home, model: Model::default() }
    }

    fn open(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.home.path().join(name);
        fs::write(&path, text).unwrap();
        self.model.load(open(&path).unwrap());
        path
    }

    fn save(&mut self, accepted: &[SaveQuestion]) -> Result<Saving> {
        self.model.save(self.model.file().unwrap(), accepted, &self.folders)
    }

    fn add(&mut self, name: &str, moment: Moment, may_replace: bool) -> bool {
        let own = UserPatterns::open(&self.folders, true).unwrap();
        let author = self.model.credit_at(moment);
        self.model.save_to_library(name, [&author, ""], moment, may_replace, own).is_ok()
    }
}

fn text(path: &PathBuf) -> String {
    fs::read_to_string(path).unwrap()
}

const EVERY_FORMAT: [&str; 6] = [
    "My title\r\n#N Mine\r\n#C A note.\r\n#Q odd\r\nx = 1, y = 1, rule = B3/S23\r\no! The end.\r\n#N Second\r\nx = 2, y = 1\r\n2o!\r\n",
    "!Name: Mine\n!A note.\nO\n",
    "#Life 1.05\n#D Mine\n#D A note.\n#P 0 0\n*\n",
    "#Life 1.06\n#D Mine\n#D A note.\n0 0\n",
    "// The end.\n{ Mine = (/* A note. */ \"0,0\"); }\n",
    "<plist><dict><key>Mine</key><array><!-- A note. --><string>0,0</string></array></dict></plist>",
];

#[test]
fn saving_keeps_the_files_format_line_ends_and_all_its_other_text() {
    for before in EVERY_FORMAT {
        let mut desk = Desk::new();
        let path = desk.open("file", before);
        assert!(!desk.model.is_edited());
        click(&mut desk.model, Cell::new(70, 1));
        assert!(desk.model.is_edited() && desk.model.has_unsaved_work());
        desk.save(&[]).unwrap();
        let (after, reopened) = (text(&path), open(&path).unwrap());
        assert_eq!(
            (
                reopened.pattern.name.as_str(),
                reopened.pattern.cell_list(),
                reopened.file.map(|opened| opened.file)
            ),
            ("Mine", desk.model.life().cells(), desk.model.file()),
            "{after}"
        );
        for kept in
            ["My title", "A note.", "#Q odd", "The end.", "#N Second\r\nx = 2, y = 1\r\n2o!", "\r"]
        {
            assert_eq!(after.contains(kept), before.contains(kept), "{after}");
        }
        assert!(!desk.model.is_edited());
    }
}

#[test]
fn an_empty_board_is_saved_only_after_a_question_and_can_be_filled_again() {
    for before in EVERY_FORMAT {
        let mut desk = Desk::new();
        let path = desk.open("file", before);
        desk.model.stop_and(EditHistory::clear);
        assert_eq!(
            (desk.save(&[]), text(&path)),
            (Ok(Saving::Asks(SaveQuestion::EmptyBoard)), before.to_owned())
        );
        assert!(
            matches!(desk.save(&[SaveQuestion::EmptyBoard]), Ok(Saving::Done(Some(_)))),
            "{before}"
        );
        click(&mut desk.model, Cell::new(0, 0));
        assert_eq!(desk.save(&[]), Ok(Saving::Done(None)), "{before}");
        assert!(
            text(&path).contains("A note.")
                && open(&path).unwrap().pattern.cell_list() == picture("O")
        );
    }
}

#[test]
fn undo_never_carries_cells_across_files() {
    let mut desk = Desk::new();
    desk.open("a.rle", "3o!");
    let b = desk.open("b.rle", "2o$2o!");
    desk.model.stop_and(EditHistory::undo);
    desk.save(&[]).unwrap();
    assert_eq!(open(&b).unwrap().pattern.cell_list(), picture("OO OO"));

    desk.model.load(parse(b"#N Pasted\no!", "the clipboard").unwrap());
    assert_eq!(desk.model.file(), None);
    desk.model.stop_and(EditHistory::undo);
    assert_eq!(
        (desk.model.file().unwrap().path, desk.model.name(), desk.model.life().population()),
        (b, "B".into(), 4)
    );
    desk.model.stop_and(EditHistory::redo);
    assert_eq!((desk.model.file(), desk.model.name()), (None, "Pasted".into()));
}

#[test]
fn edited_means_that_the_board_differs_from_what_is_saved() {
    let mut desk = Desk::new();
    desk.open("a.rle", "bo$2bo$3o!");
    let flags = |desk: &Desk| (desk.model.is_edited(), desk.model.has_unsaved_work());
    (0..2).for_each(|_| click(&mut desk.model, Cell::new(9, 9)));
    assert_eq!(flags(&desk), (false, false));
    click(&mut desk.model, Cell::new(9, 9));
    desk.save(&[]).unwrap();
    desk.model.stop_and(EditHistory::undo);
    assert_eq!(flags(&desk), (true, true));
    desk.model.stop_and(EditHistory::redo);
    desk.model.step();
    assert_eq!(flags(&desk), (true, false));
    desk.save(&[]).unwrap();
    desk.model.stop_and(EditHistory::rewind);
    assert_eq!(flags(&desk), (true, true));
}

#[test]
fn the_old_version_is_kept_once_and_again_after_a_change_from_outside() {
    let mut desk = Desk::new();
    let path = desk.open("a.rle", "3o!");
    desk.model.step();
    let Ok(Saving::Done(Some(copy))) = desk.save(&[]) else { panic!() };
    assert_eq!(text(&copy), "3o!");
    desk.model.step();
    assert_eq!(desk.save(&[]), Ok(Saving::Done(None)));

    fs::write(&path, "#C Theirs.\n5o!").unwrap();
    assert_eq!(desk.save(&[]), Ok(Saving::Asks(SaveQuestion::ChangedOnDisk)));
    let Ok(Saving::Done(Some(copy))) = desk.save(&[SaveQuestion::ChangedOnDisk]) else { panic!() };
    assert!(text(&copy) == "#C Theirs.\n5o!" && text(&path).contains("Theirs."));
}

#[test]
fn a_file_that_has_got_a_typo_or_is_read_only_is_refused_and_the_work_stays_unsaved() {
    let mut desk = Desk::new();
    let path = desk.open("a.plist", r#"{ a = ("0,0"); }"#);
    click(&mut desk.model, Cell::new(5, 5));
    let typo = r#"{ a = ("0,0"); b = ("1,1"; }"#;
    fs::write(&path, typo).unwrap();
    assert!(desk.save(&[SaveQuestion::ChangedOnDisk]).is_err() && text(&path) == typo);

    fs::write(&path, r#"{ a = ("0,0"); }"#).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(desk.save(&[]).unwrap_err().to_string().contains("read-only"));
    assert!(desk.model.has_unsaved_work() && !desk.folders.removed_folder().exists());
}

#[test]
fn saving_over_another_file_asks_and_keeps_it() {
    let mut desk = Desk { model: drawn(GLIDER), ..Desk::new() };
    let file = File { path: desk.home.path().join("other.rle"), format: Format::Rle };
    fs::write(&file.path, "#N Other\n3o!").unwrap();
    assert_eq!(
        desk.model.save(file.clone(), &[], &desk.folders),
        Ok(Saving::Asks(SaveQuestion::Exists))
    );
    let Ok(Saving::Done(Some(copy))) =
        desk.model.save(file, &[SaveQuestion::Exists], &desk.folders)
    else {
        panic!()
    };
    assert_eq!(text(&copy), "#N Other\n3o!");
}

#[test]
fn the_saver_is_offered_the_start_of_the_run_and_a_name_is_replaced_only_when_asked() {
    let mut desk = Desk { model: drawn(".OO OO. .O."), ..Desk::new() };
    assert_eq!(desk.model.moment_to_offer(), None);
    (0..50).for_each(|_| desk.model.step());
    assert_eq!(desk.model.moment_to_offer(), Some(Moment::Start));
    assert!(desk.add("Mine", Moment::Start, false) && !desk.model.has_unsaved_work());
    let mut library = Library::of_user(false, Some(&desk.folders));
    library.refresh(Depth::Whole);
    assert_eq!(library.get("Mine").unwrap().pattern.cell_list(), picture(".OO OO. .O."));
    assert!(!desk.add("mine", Moment::Now, false) && desk.add("mine", Moment::Now, true));
}

#[test]
fn unsaved_work_is_offered_once_its_editor_has_gone_and_until_it_is_saved() {
    let mut desk = Desk::new();
    let path = desk.open("a.rle", "#C A note.\n3o!");
    click(&mut desk.model, Cell::new(0, 1));
    let mut recovery = Recovery::new(&desk.folders);
    recovery.follow(&desk.model);
    assert!(Draft::left_behind(&desk.folders).is_empty());
    drop(recovery);

    desk.model = Model::default();
    let mut recovery = Recovery::new(&desk.folders);
    recovery.restore(Draft::left_behind(&desk.folders).pop().unwrap(), &mut desk.model);
    assert!(desk.model.is_edited() && desk.model.life().cells() == picture("OOO O.."));
    desk.save(&[]).unwrap();
    recovery.follow(&desk.model);
    drop(recovery);
    assert_eq!(open(&path).unwrap().pattern.cell_list(), picture("OOO O.."));
    assert_eq!(desk.folders.state.join("recovery").read_dir().unwrap().count(), 0);
}

#[test]
fn a_painted_board_is_offered_beside_a_pattern_and_until_it_is_saved() {
    let mut desk = Desk::new();
    let [habitat, board] = ["habitat.toml", "Initial.csv"].map(|name| {
        let copy = desk.home.path().join(name);
        fs::copy(Path::new("tests/data/stored-0.1").join(name), &copy).unwrap();
        copy
    });
    let habitat = habitat.to_str().unwrap();
    let mut painted = HabitatModel::open(habitat, Some(&board), 1).unwrap();
    painted.clear();
    painted.press(Cell::new(1, 1));
    painted.release();
    click(&mut desk.model, Cell::new(0, 0));
    let mut recovery = Recovery::new(&desk.folders);
    recovery.follow(&desk.model);
    recovery.follow_habitat(&mut painted);
    drop(recovery);
    fs::remove_file(&board).unwrap();

    let mut recovery = Recovery::new(&desk.folders);
    let mut drafts = Draft::left_behind(&desk.folders);
    drafts.sort_by_key(Draft::is_habitat);
    let mut restored = recovery.restore(drafts.pop().unwrap(), &mut desk.model).unwrap();
    assert!(restored.has_unsaved_work() && restored.sites() == painted.sites());
    assert_eq!((restored.source.as_str(), restored.board_file.as_ref()), (habitat, Some(&board)));
    restored.save(&board, &desk.folders).unwrap();
    recovery.follow_habitat(&mut restored);
    drop((recovery, drafts));
    let left = Draft::left_behind(&desk.folders);
    assert_eq!(Vec::from_iter(left.iter().map(Draft::is_habitat)), [false]);
}

#[test]
fn a_draft_of_version_1_opens() {
    let mut desk = Desk::new();
    let folder = desk.folders.state.join("recovery");
    fs::create_dir_all(&folder).unwrap();
    let stored =
        r#"{"version":1,"rle":"3o!","file":{"path":"a.rle","format":"RLE","version":[3,7]}}"#;
    fs::write(folder.join("a.json"), stored).unwrap();
    let draft = Draft::left_behind(&desk.folders).pop().unwrap();
    Recovery::new(&desk.folders).restore(draft, &mut desk.model);
    assert_eq!(desk.model.life().cells(), picture("OOO"));
    assert_eq!(desk.model.file().unwrap().path, Path::new("a.rle"));
}

#[test]
fn a_draft_that_format_2_stored_opens() {
    let mut desk = Desk::new();
    let folder = desk.folders.state.join("recovery");
    fs::create_dir_all(&folder).unwrap();
    fs::copy("tests/data/stored-2/state/recovery/8db882ab70ecbeec.json", folder.join("a.json"))
        .unwrap();
    let draft = Draft::left_behind(&desk.folders).pop().unwrap();
    Recovery::new(&desk.folders).restore(draft, &mut desk.model);
    assert_eq!(desk.model.life().cells(), picture("OO"));
}
