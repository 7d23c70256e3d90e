//! A playlist: scenes in order, each with its own options and words.

use super::file::{SAVERS_BYTES, apply_table};
use super::{KEYS, Key, Scope, Settings, WorldChoice};
use crate::base::problem::{Problem, Result, Source};
use crate::base::text::{self, Decoded};
use crate::files::disk;
use crate::files::folders::Folders;
use crate::files::toml::{self, Table};
use crate::world::pattern::LONGEST_NOTE;
use std::path::{Path, PathBuf};
use toml_edit::Document;

const MOST_SCENES: usize = 1_000;
/// The show options that make no sense for one scene.
const FOR_THE_WHOLE_SHOW: [&str; 3] = ["playlist", "monitors", "battery"];

const BUILT_IN: [(&str, &str); 2] = [
    ("introduction", include_str!("../../../resources/playlists/introduction.toml")),
    ("history", include_str!("../../../resources/playlists/history.toml")),
];

pub struct Playlist {
    /// Never 0.
    pub scenes: usize,
    /// Each has cost only its own value or line.
    pub problems: Vec<Problem>,
    text: String,
    /// None if the text has too many faults.
    document: Option<Document<String>>,
    path: PathBuf,
    home: Option<PathBuf>,
}

pub struct PlaylistScene {
    pub settings: Settings,
    /// With no message, at the line of its pattern, which is looked up only when it plays.
    pub place: Problem,
}

impl Playlist {
    pub const NAMES: [&str; 2] = [BUILT_IN[0].0, BUILT_IN[1].0];

    /// `name` is a file, or else one that is built in. Its scenes may use the themes of `others`.
    pub fn load(name: &str, others: &Settings, folders: Option<&Folders>) -> Result<Self> {
        let path = Path::new(name);
        let built_in = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let bytes: Vec<u8> = match built_in {
            Some((_, text)) if !path.is_file() => text.as_bytes().to_vec(),
            _ => disk::read(path, SAVERS_BYTES).map_err(|error| {
                Problem::io("read", path, error)
                    .hint(format!("the built-in playlists are {}", Self::NAMES.join(" and ")))
            })?,
        };
        let Decoded { text, fault, .. } = text::decode(&bytes);
        let home = folders.map(|folders| folders.home.clone());
        let mut problems: Vec<Problem> = fault.into_iter().collect();
        let text = with_usual_keys(&text);
        let document = toml::without_broken_lines(&Source::new(&text), &mut problems);
        let mut playlist =
            Self { scenes: 0, problems: Vec::new(), text, document, path: path.to_owned(), home };
        playlist.scenes = playlist.check(others, &mut problems);
        playlist.problems = problems.into_iter().map(|problem| problem.in_file(path)).collect();
        if playlist.scenes == 0 {
            let empty = Problem::new("this playlist has no scene")
                .hint("start each with a line that says [[scene]]");
            return Err(playlist.problems.into_iter().next().unwrap_or(empty.in_file(path)));
        }
        Ok(playlist)
    }

    /// Returns the number of scenes.
    fn check(&self, others: &Settings, problems: &mut Vec<Problem>) -> usize {
        let Some(document) = &self.document else { return 0 };
        let source = Source::new(&self.text);
        let root = Table::new(&source, document.as_table());
        let tables = root.tables("scene").unwrap_or_else(|problem| {
            problems.push(problem);
            Vec::new()
        });
        if let Some(one_too_many) = tables.get(MOST_SCENES) {
            let message = format!("a playlist may have {MOST_SCENES} scenes, and this is one more");
            problems.insert(0, one_too_many.fault("pattern", message));
            return 0;
        }
        let mut scratch = others.clone();
        problems.extend(self.apply(root, &mut scratch, &["scene"]));
        for &table in &tables {
            problems.extend(self.apply(table, &mut scratch, &[]));
        }
        tables.len()
    }

    /// It has the settings of `others`, unless the playlist sets its own. They are made one scene
    /// at a time, as each is a whole copy.
    pub fn scene(&self, index: usize, others: &Settings) -> Option<PlaylistScene> {
        let source = Source::new(&self.text);
        let root = Table::new(&source, self.document.as_ref()?.as_table());
        let table = *root.tables("scene").ok()?.get(index)?;
        let mut settings = Settings {
            world: WorldChoice::Life,
            playlist: None,
            pattern: None,
            texts: Vec::new(),
            ..others.clone()
        };
        self.apply(root, &mut settings, &[]);
        // Above the scenes, a title only names the playlist.
        settings.title = None;
        self.apply(table, &mut settings, &[]);
        Some(PlaylistScene { settings, place: table.fault("pattern", "").in_file(&self.path) })
    }

    fn resolve(&self, written: &str) -> PathBuf {
        match (Path::new(written).strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.path.with_file_name("").join(written),
        }
    }

    /// `more_keys` are left to the caller, and are not reported as unknown.
    fn apply(&self, table: Table<'_>, settings: &mut Settings, more_keys: &[&str]) -> Vec<Problem> {
        let keys = KEYS
            .iter()
            .filter(|key| key.scope == Scope::Show && !FOR_THE_WHOLE_SHOW.contains(&key.name));
        // `caption` is a switch, or the words themselves.
        let has_words = table.get("caption").is_some_and(|caption| caption.is_str());
        let is_plain = |key: &&Key| !(has_words && key.name == "caption");
        let mut problems =
            apply_table(table, keys.clone().filter(is_plain), settings, &|path| self.resolve(path));
        let mut read_words = |key: &str, text: &mut Option<String>| match table.read(key, words) {
            Ok(words) => *text = words.or(text.take()),
            Err(problem) => problems.push(problem),
        };
        read_words("title", &mut settings.title);
        if has_words {
            read_words("caption", &mut settings.note);
        }
        settings.follow_subject(|key| table.get(key).is_some());
        let known: Vec<&str> =
            keys.map(|key| key.name).chain(["title"]).chain(more_keys.iter().copied()).collect();
        problems.extend(table.unknown_keys("option of a scene", &known));
        problems
    }
}

/// Keys in lower case, with dashes for underscores, and `[[scene]]` however it was typed.
fn with_usual_keys(text: &str) -> String {
    let is_key =
        |key: &&str| key.chars().all(|sign| sign.is_ascii_alphabetic() || "-_ \t".contains(sign));
    let mut usual = String::with_capacity(text.len());
    for (line, is_in_long_text) in toml::lines_and_long_strings(text) {
        let header =
            line.split(['#', '\n']).next().filter(|header| header.trim_start().starts_with('['));
        let key = line.split_once('=').map(|(key, _)| key).filter(is_key);
        let (start, typed_length): (String, usize) = match (header, key) {
            _ if is_in_long_text => (String::new(), 0),
            (Some(header), _) if text::letters(header) == "scene" => {
                ("[[scene]]".to_owned(), header.len())
            }
            (_, Some(key)) => (key.to_ascii_lowercase().replace('_', "-"), key.len()),
            _ => (String::new(), 0),
        };
        usual.extend([&start, &line[typed_length..]]);
    }
    usual
}

fn words(item: &toml::Item) -> toml::Parsed<String> {
    // A year makes a good title, and is easily left without its quotation marks.
    if let Some(year) = item.as_integer() {
        return Ok(year.to_string());
    }
    let words = toml::text(item)?.split_whitespace().collect::<Vec<&str>>().join(" ");
    if words.chars().count() > LONGEST_NOTE {
        return Err(format!("expected at most {LONGEST_NOTE} characters"));
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    fn load(bytes: impl AsRef<[u8]>) -> Result<Playlist> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.toml"), bytes).unwrap();
        Playlist::load(folder.path().join("a.toml").to_str().unwrap(), &Settings::default(), None)
    }

    fn settings(bytes: impl AsRef<[u8]>) -> Vec<Settings> {
        let playlist = load(bytes).unwrap();
        assert_eq!(playlist.problems, []);
        (0..playlist.scenes)
            .map(|index| playlist.scene(index, &Settings::default()).unwrap().settings)
            .collect()
    }

    const LESSON: &str = "seconds = 9\n[[scene]]\nwrite = \"Café\"\n\n[[scene]]\npattern = \"Glider\"\ncell-size = 4\ntitle = \"Five\"\ncaption = \"Été à Paris\"\n";

    #[test]
    fn a_scene_has_its_own_options_and_words_over_those_above_it() {
        let [first, second] = &settings(LESSON)[..] else { panic!() };
        assert_eq!(
            (first.world, first.seconds, &first.title),
            (WorldChoice::Writing, Some(Duration::from_secs(9)), &None)
        );
        assert_eq!(
            (second.world, second.cell_size, second.texts.len()),
            (WorldChoice::Life, Some(4), 0)
        );
        assert_eq!(
            [second.title.as_deref(), second.note.as_deref()],
            [Some("Five"), Some("Été à Paris")]
        );
    }

    #[test]
    fn it_is_the_same_however_it_was_typed_or_saved() {
        let utf_16: Vec<u8> =
            format!("\u{feff}{LESSON}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            LESSON.replace('\n', "\r\n").into_bytes(),
            LESSON.replace('\n', "\r").into_bytes(),
            LESSON
                .replacen("[[scene]]", "[[ Scene ]] # one", 1)
                .replace("pattern", "PATTERN")
                .into_bytes(),
            LESSON.replace("[[scene]]", "[scene]").replace("cell-size", "  Cell_Size").into_bytes(),
            format!("Title = \"My lesson\"\n{}", LESSON.replace("\"Five\"", "“Five”")).into_bytes(),
            encoding_rs::WINDOWS_1252.encode(LESSON).0.into_owned(),
            utf_16,
        ] {
            assert!(settings(&bytes) == settings(LESSON), "{}", String::from_utf8_lossy(&bytes));
        }
        let long = settings("[[scene]]\ncaption = \"\"\"\nLet\nN = 3\"\"\"\nTitle = 1970");
        assert_eq!(
            [long[0].note.as_deref(), long[0].title.as_deref()],
            [Some("Let N = 3"), Some("1970")]
        );
        let marked = settings("[[scene]]\ncaption = \"\"\"\nIt is f'''\nN = 3\"\"\"");
        assert_eq!(marked[0].note.as_deref(), Some("It is f''' N = 3"));
    }

    #[test]
    fn a_fault_names_its_line_and_costs_nothing_else() {
        let playlist =
            load(LESSON.replace("= 4", "= 0").replace("title", "tilte") + "oops\n").unwrap();
        let faults: Vec<String> = playlist.problems.iter().map(Problem::to_string).collect();
        for (line, cause) in
            [(7, "whole pixels"), (8, "nearest is \"title\""), (10, "not valid TOML")]
        {
            assert!(
                faults.iter().any(|fault| fault.contains(&format!("a.toml, line {line}"))
                    && fault.contains(cause)),
                "{faults:?}"
            );
        }
        assert!(
            playlist.scenes == 2
                && playlist.scene(1, &Settings::default()).unwrap().settings.note.is_some()
        );
        for (text, cause) in
            [("seconds = 3", "no scene"), (&"[[scene]]\n".repeat(1_001), "1000 scenes")]
        {
            assert!(load(text).err().unwrap().to_string().contains(cause));
        }
    }
}
