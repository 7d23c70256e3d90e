//! Reading `config.toml`. A fault costs only the setting that it is in.

use super::{KEYS, Key, LateSettings, Scope, Setter, Settings, WorldChoice, themes};
use crate::base::problem::Problem;
use crate::base::text::{self, Decoded};
use crate::files::disk;
use crate::files::folders::Folders;
use crate::files::toml::{self, Item, Parsed, Table, TomlFile};
use crate::world::ecosystem::Laws;
use std::path::PathBuf;
use std::time::Duration;

/// Parsing takes many times a file's size in memory, so the saver has a lower limit.
pub const SAVERS_BYTES: usize = 1 << 20;

pub fn load(folders: &Folders, most_bytes: usize) -> (Settings, Vec<Problem>) {
    let path = folders.settings_file();
    let (settings, problems) = match disk::read_if_present(&path, most_bytes) {
        Ok(bytes) => {
            let Decoded { text, fault, .. } = text::decode(&bytes.unwrap_or_default());
            let (settings, problems) = parse(&text, folders);
            let problems = fault.into_iter().chain(problems);
            (settings, problems.map(|problem| problem.in_file(&path)).collect())
        }
        Err(error) => (Settings::default(), vec![Problem::io("read", &path, error)]),
    };
    (Settings { fault: problems.first().cloned(), ..settings }, problems)
}

/// After the `timeout` it gives the defaults, and the reading goes on behind.
pub fn load_for_saver(folders: &Folders, timeout: Duration) -> (Settings, Vec<Problem>) {
    let late = LateSettings::default();
    let (its_late, its_folders) = (late.clone(), folders.clone());
    let read = move || Ok(its_late.get_or_init(|| load(&its_folders, SAVERS_BYTES)).clone());
    disk::within(timeout, read).unwrap_or_else(|error| {
        let problem = Problem::io("read", &folders.settings_file(), error)
            .hint("its settings take effect when it does");
        let fault = Some(problem.clone());
        (Settings { fault, late: Some(late), ..Settings::default() }, vec![problem])
    })
}

fn parse(text: &str, folders: &Folders) -> (Settings, Vec<Problem>) {
    let mut settings = Settings::default();
    let mut problems: Vec<Problem> = Vec::new();
    let Some(file) = TomlFile::parse_valid_lines(text, &mut problems) else {
        return (settings, problems);
    };
    let root = file.root();
    problems.extend(themes::read(root, &mut settings.themes));
    problems.extend(apply_table(root, KEYS.iter(), &mut settings, &|path| folders.resolve(path)));
    if root.get("world").is_none() && settings.pattern.is_none() && !settings.texts.is_empty() {
        settings.world = WorldChoice::Writing;
    }
    let known: Vec<&str> =
        KEYS.iter().map(|key| key.name).chain(["themes", "ecosystem", "wallpaper"]).collect();
    problems.extend(root.unknown_keys("setting", &known));
    if let Some(table) = root.table_or_note("ecosystem", "[ecosystem]", &mut problems) {
        settings.laws = Laws::from_table(table, &mut problems);
    }
    if let Some(table) = root.table_or_note("wallpaper", "[wallpaper]", &mut problems) {
        settings.of_wallpaper = Some(of_wallpaper(table, &settings, folders, &mut problems).into());
    }
    (settings, problems)
}

fn of_wallpaper(
    table: Table<'_>,
    others: &Settings,
    folders: &Folders,
    problems: &mut Vec<Problem>,
) -> Settings {
    let mut settings = others.clone();
    settings.calm_down();
    let keys = KEYS.iter().filter(|key| matches!(key.scope, Scope::Show | Scope::Wallpaper));
    problems.extend(apply_table(table, keys.clone(), &mut settings, &|path| folders.resolve(path)));
    let known: Vec<&str> = keys.map(|key| key.name).collect();
    problems.extend(table.unknown_keys("setting of the wallpaper", &known));
    settings.follow_subject(|key| table.get(key).is_some());
    settings
}

/// Sets those of `keys` that the table has. `resolve` finds a path that is written there.
pub fn apply_table<'a>(
    table: Table<'_>,
    keys: impl Iterator<Item = &'a Key>,
    settings: &mut Settings,
    resolve: &dyn Fn(&str) -> PathBuf,
) -> Vec<Problem> {
    let faults = keys.filter_map(|key| {
        table.read(key.name, |item| apply(&key.setter, item, settings, resolve)).err()
    });
    let problems: Vec<Problem> = faults.collect();
    // Each is a name or a file. A file lies beside the table's, not wherever the saver starts.
    let names = [
        ("pattern", &mut settings.pattern),
        ("habitat", &mut settings.habitat),
        ("playlist", &mut settings.playlist),
    ];
    for (key, name) in names {
        if let Some(name) = name
            && table.get(key).is_some()
            && resolve(name).is_file()
        {
            *name = resolve(name).to_string_lossy().into_owned();
        }
    }
    problems
}

fn apply(
    setter: &Setter,
    item: &Item,
    settings: &mut Settings,
    resolve: &dyn Fn(&str) -> PathBuf,
) -> Parsed<()> {
    match setter {
        Setter::Switch(set) => set(settings, item.as_bool().ok_or("expected true or false")?),
        Setter::Number(_, set) => set(settings, &toml::spelled_number(item)?)?,
        Setter::Text(_, set) => set(settings, toml::text(item)?)?,
        Setter::Texts(_, set) => {
            set(settings, toml::texts(item)?.into_iter().map(str::to_owned).collect())?
        }
        Setter::Path(_, set) => set(settings, resolve(toml::text(item)?)),
        Setter::Paths(_, set) => {
            set(settings, toml::texts(item)?.into_iter().map(resolve).collect())
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::grid::Edges;
    use std::path::{Path, PathBuf};

    fn parsed(text: &str) -> (Settings, Vec<String>) {
        let (settings, problems) = parse(
            text,
            &Folders { config: "/config".into(), ..Folders::within(Path::new("/home")) },
        );
        (settings, problems.iter().map(ToString::to_string).collect())
    }

    #[test]
    fn keys_are_named_as_the_flags_are() {
        let (settings, problems) = parsed(
            "seconds = 2.5\ncell-size = 8\nedges = 'Wrap'\ncaption = false\npatterns = ['a', '~/b']",
        );
        let expected = Settings {
            seconds: Some(Duration::from_millis(2500)),
            cell_size: Some(8),
            edges: Some(Edges::Wrap),
            caption: false,
            patterns: vec![PathBuf::from("/config/a"), PathBuf::from("/home/b")],
            ..Settings::default()
        };
        assert_eq!((settings, problems), (expected, vec![]));
    }

    #[test]
    fn what_a_word_processor_does_to_a_line_is_undone() {
        let (settings, problems) = parsed("edges\u{a0}= “wrap”\nrate = '5'");
        assert_eq!(
            (settings.edges, settings.rate, problems),
            (Some(Edges::Wrap), Some(5.0), vec![])
        );
    }

    #[test]
    fn a_user_defines_a_theme_or_changes_ours() {
        let (settings, problems) = parsed(
            "theme = 'Mine'\n[themes.mine]\nlive = '#f80'\ntrial = []\n[themes.paper]\nroundness = 1\ntext = 'é'",
        );
        assert_eq!(settings.theme_for(0).live, [crate::paint::Colour(0xff_88_00)]);
        assert!(
            settings
                .themes
                .iter()
                .any(|theme| theme.name == "paper" && theme.is_light() && theme.roundness == 1.0)
        );
        assert_eq!(
            problems,
            [
                "line 4: there is no setting \"trial\"; the nearest is \"trail\"",
                "line 7: \"text\" cannot have this value: expected a colour such as \"#3b82f6\"",
            ]
        );
    }

    #[test]
    fn a_theme_may_be_a_list_and_random_is_never_light() {
        let names = |text: &str| {
            let settings = parsed(text).0;
            (0..100)
                .map(|seed| settings.theme_for(seed).name.clone())
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(Vec::from_iter(names("theme = ['Paper', 'ember']")), ["ember", "paper"]);
        let random = names("theme = 'random'\n[themes.snow]\nbackground = '#eee'");
        assert!(
            random.len() == 7
                && ["paper", "field", "snow"].iter().all(|light| !random.contains(*light))
        );
        for faulty in ["theme = []", "theme = ['ember', 'neon']"] {
            let (settings, problems) = parsed(faulty);
            assert!(
                settings == Settings::default()
                    && problems[0].contains("expected one of: strata, classic")
            );
        }
    }

    #[test]
    fn a_users_theme_may_have_footprints() {
        use crate::paint::{Colour, Footprints};
        let footprints = |value: &str| {
            parsed(&format!("theme = 'a'\n[themes.a]\nfootprints = {value}"))
                .0
                .theme_for(0)
                .footprints
                .clone()
        };
        assert_eq!(
            footprints("['#003', '#300']"),
            Footprints::Colours(vec![Colour(0x33), Colour(0x33_00_00)])
        );
        assert_eq!(
            ["'Palette'", "true"].map(footprints),
            [Footprints::Palette, Footprints::Palette]
        );
        assert_eq!(["false", "[]"].map(footprints), [Footprints::None, Footprints::None]);
    }

    #[test]
    fn the_keys_under_an_unclosed_header_move_to_no_other_table() {
        let (settings, problems) = parsed(
            "seconds = 5\n[themes.x\nrate = 9\n[themes.a]\nroundness = 1\n[themes.b\nlive = '#f80'\n[ecosystem]\nsunlight = 7",
        );
        assert_eq!((settings.seconds, settings.rate), (Some(Duration::from_secs(5)), None));
        assert!(
            settings.themes.iter().all(|theme| theme.live != [crate::paint::Colour(0xff_88_00)])
        );
        assert_eq!(settings.laws.sunlight, 7.0);
        assert_eq!(problems.len(), 2);
        assert!(
            problems[0].starts_with(
                "line 2: this table's header is not valid TOML, so its settings are skipped"
            ),
            "{problems:?}"
        );
    }

    #[test]
    fn an_unclosed_list_or_text_costs_only_itself() {
        for unclosed in [
            "skip = ['a', 'b'",
            "skip = ['a',",
            "skip = [\n 'a',\n 'b'",
            "skip = [",
            "skip = {a = 1,",
            "skip = \"\"\"a",
            "skip = [\n'a' 'b',\n'c',\n]",
        ] {
            let (settings, problems) = parsed(&format!(
                "rate = 5\n{unclosed}\n# note\nseconds = 7\n[ecosystem]\nsunlight = 7"
            ));
            assert_eq!(
                (settings.rate, settings.seconds, settings.laws.sunlight),
                (Some(5.0), Some(Duration::from_secs(7)), 7.0),
                "{unclosed}"
            );
            assert!(settings.skip.is_empty() && problems.len() == 1, "{unclosed}: {problems:?}");
        }
    }

    #[test]
    fn a_fault_costs_only_its_own_line() {
        let (settings, problems) = parsed(
            "seconds = 0\ncell_size = 8\nedges = wrap\nrate = 5\ncaption = 'no'\ncell-size = 100000",
        );
        assert_eq!(settings, Settings { rate: Some(5.0), ..Settings::default() });
        assert!(problems[0].starts_with("line 3: this line is not valid TOML"), "{problems:?}");
        assert_eq!(
            problems[1..],
            [
                "line 1: \"seconds\" cannot have this value: expected seconds from 0.01 to 31536000",
                "line 6: \"cell-size\" cannot have this value: expected whole pixels from 1 to 512",
                "line 5: \"caption\" cannot have this value: expected true or false",
                "line 2: there is no setting \"cell_size\"; the nearest is \"cell-size\"",
            ]
        );
    }

    #[test]
    fn a_stray_line_below_a_list_costs_only_itself() {
        for list in
            ["skip = ['a', 'b']", "skip = [\n  'a', # ]\n  'b',\n]", "skip = ['a', 'b']\n\n# note"]
        {
            for stray in
                ["oops", "'c',", "\"c", "]", "'c']", "['c', 'd']", "  ['c',", "seconds: 9", "- c"]
            {
                for rest in ["", "\nseconds = 7", "\noops\nseconds = 7"] {
                    let text = format!("{list}\n{stray}{rest}");
                    let (settings, problems) = parsed(&text);
                    assert_eq!(settings.skip, ["a", "b"], "{text}");
                    assert_eq!(settings.seconds.is_some(), !rest.is_empty(), "{text}");
                    assert_eq!(problems.len(), 1 + rest.matches("oops").count(), "{text}");
                    let line = format!("line {}: this line", list.lines().count() + 1);
                    assert!(problems[0].starts_with(&line), "{text}: {problems:?}");
                }
            }
        }
    }

    #[test]
    fn a_file_that_is_slow_to_read_arrives_late() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::within(home.path());
        let long = "rate = 5\n".to_owned() + &"# A remark.\n".repeat(50_000);
        std::fs::write(folders.settings_file(), long).unwrap();
        let late = (0..).find_map(|_| load_for_saver(&folders, Duration::ZERO).0.late).unwrap();
        assert_eq!(*late.wait(), (Settings { rate: Some(5.0), ..Settings::default() }, vec![]));
    }
}
