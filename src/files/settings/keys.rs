//! Every setting, once: its flag, its key in `config.toml`, its range and its help all come from
//! this table, and its default from `Settings::default`.

use super::values::{self, A_YEAR, Parsed};
use super::{
    Battery, CameraChoice, CaptionTime, ECOSYSTEM_LENGTH, HABITAT_LENGTH, PATTERN_LENGTH, Renderer,
    SOUP_LENGTH, Settings, WorldChoice,
};
use crate::paint::{Camera, Palette};
use std::ops::RangeInclusive;
use std::path::PathBuf;

const SCENE_SECONDS: RangeInclusive<f64> = 0.01..=A_YEAR;
pub const IDLE_SECONDS: RangeInclusive<f64> = 1.0..=A_YEAR;

pub struct Key {
    pub name: &'static str,
    pub scope: Scope,
    pub help: &'static str,
    /// Given the default settings, what the flag's help adds.
    pub note: fn(&Settings) -> String,
    pub setter: Setter,
}

/// Which commands have the flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All that play the show.
    Show,
    /// Those that play it on a display.
    Display,
    /// Those that wait for idle time.
    Idle,
    /// Only `watch`.
    Launcher,
    /// Those that start the wallpaper.
    Wallpaper,
    Editor,
}

/// The strings name the value in the help.
pub enum Setter {
    /// Has the flags `--NAME` and `--no-NAME`.
    Switch(fn(&mut Settings, bool)),
    Number(&'static str, fn(&mut Settings, &str) -> Parsed<()>),
    Text(&'static str, fn(&mut Settings, &str) -> Parsed<()>),
    Texts(&'static str, fn(&mut Settings, Vec<String>) -> Parsed<()>),
    Path(&'static str, fn(&mut Settings, PathBuf)),
    Paths(&'static str, fn(&mut Settings, Vec<PathBuf>)),
}

impl Key {
    /// Panics if there is no such key, which is a fault of the program.
    pub fn named(name: &str) -> &'static Self {
        KEYS.iter().find(|key| key.name == name).expect("the program names only its own keys")
    }
}

fn default_is(value: impl std::fmt::Display) -> String {
    format!(" [default: {value}]")
}

/// What a key has unless its row says otherwise.
const USUAL: Key = Key {
    name: "",
    scope: Scope::Show,
    help: "",
    note: |_| String::new(),
    setter: Setter::Switch(|_, _| {}),
};

pub const KEYS: &[Key] = &[
    Key {
        name: "world",
        help: "Which world plays; all is named patterns most of the time",
        note: |defaults| default_is(defaults.world.name()),
        setter: Setter::Text("life|soup|ecosystem|species|all|clock|writing", |settings, text| {
            settings.world = values::choice(text, &WorldChoice::NAMED)?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "patterns",
        help: "Play these in place of the library; may be repeated",
        setter: Setter::Paths("FILE|FOLDER|ZIP", |settings, paths| {
            settings.patterns = paths;
            settings.pattern = None;
        }),
        ..USUAL
    },
    Key {
        name: "pattern",
        help: "Play only this one: a name in the library, an apgcode, a file, or - for standard input",
        setter: Setter::Text("PATTERN", |settings, text| {
            settings.pattern = Some(text.to_owned());
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "playlist",
        help: "Play these scenes in order: introduction, history or a file",
        setter: Setter::Text("NAME|FILE", |settings, text| {
            settings.playlist = Some(text.to_owned()).filter(|name| !name.is_empty());
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "write",
        help: "Have gliders write this, of up to 120 characters; may be repeated",
        note: |_| ". With a world, it is one scene in five".to_owned(),
        setter: Setter::Texts("TEXT", |settings, texts| {
            settings.texts = texts.iter().map(|text| text.parse()).collect::<Parsed<_>>()?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "rule",
        help: "Play patterns and soups in this rule, such as B36/S23, B2-a/S12, 345/2/4 or \"Star Wars\"",
        note: |_| default_is("a pattern's own, and another for each soup"),
        setter: Setter::Text("RULE", |settings, text| {
            settings.rule = Some(values::rule(text)?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "builtin",
        help: "Play the built-in patterns among your own",
        note: |_| "; --no-builtin leaves them out".to_owned(),
        setter: Setter::Switch(|settings, is_on| settings.builtin = is_on),
        ..USUAL
    },
    Key {
        name: "only",
        help: "Play only these patterns, or those that a query finds, such as \"gun period:30\"; may be repeated",
        setter: Setter::Texts("NAME|QUERY", |settings, words| {
            settings.only = words;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "skip",
        help: "Leave out these patterns, or those that a query finds; may be repeated",
        setter: Setter::Texts("NAME|QUERY", |settings, words| {
            settings.skip = words;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "favourites",
        help: "Play these patterns, or those that a query finds, three times as often; may be repeated",
        setter: Setter::Texts("NAME|QUERY", |settings, words| {
            settings.favourites = words;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "theme",
        help: "The colours and shapes",
        note: |defaults| {
            let names: Vec<&str> = defaults.themes.iter().map(|theme| &*theme.name).collect();
            let default = default_is(&defaults.theme_for(0).name);
            format!(": {}, one of your own, or random; may be repeated{default}", names.join(", "))
        },
        setter: Setter::Texts("NAME", Settings::choose_themes),
        ..USUAL
    },
    Key {
        name: "palette",
        help: "The hues of themes that take a palette",
        note: |_| {
            let names: Vec<&str> = Palette::all().map(Palette::name).collect();
            format!(
                ": {}, or auto for another in each scene{}",
                names.join(", "),
                default_is("auto")
            )
        },
        setter: Setter::Text("NAME", |settings, text| {
            let named = Palette::all().map(|palette| (palette.name(), Some(palette)));
            settings.palette =
                values::choice(text, &Vec::from_iter(named.chain([("auto", None)])))?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "glow",
        help: "How much light spills from the cells",
        note: |_| default_is("the theme's"),
        setter: Setter::Number("0..1", |settings, text| {
            settings.set_glow(values::number(text, 0.0..=1.0, "a number")?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "brightness",
        help: "Dim the whole picture",
        note: |defaults| default_is(defaults.brightness),
        setter: Setter::Number("0.05..1", |settings, text| {
            settings.brightness = values::number(text, 0.05..=1.0, "a number")?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "camera",
        help: "Whether the camera may glide closer and farther",
        note: |defaults| default_is(CameraChoice::NAMED[defaults.camera as usize].0),
        setter: Setter::Text("auto|still", |settings, text| {
            settings.camera = values::choice(text, &CameraChoice::NAMED)?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "finale",
        help: "Gliders strike a periodic pattern late in its scene, and it blooms",
        note: |_| format!("; --no-finale has none{}", default_is("in most scenes of the library")),
        setter: Setter::Switch(|settings, is_on| settings.finale = Some(is_on)),
        ..USUAL
    },
    Key {
        name: "reduce-motion",
        help: "Play everything at half the pace or less, with a still camera",
        note: |_| default_is("as your system asks"),
        setter: Setter::Switch(|settings, is_on| {
            settings.reduce_motion = is_on;
            settings.follows_system_motion = false;
        }),
        ..USUAL
    },
    Key {
        name: "speed",
        help: "Play each scene so many times as fast, from 0.25 to 4",
        note: |defaults| default_is(defaults.speed),
        setter: Setter::Number("FACTOR", |settings, text| {
            settings.speed = values::number(text, 0.25..=4.0, "a factor")?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "seconds",
        help: "Time for each scene",
        note: |_| {
            let [pattern, soup, habitat, ecosystem] =
                [PATTERN_LENGTH, SOUP_LENGTH, HABITAT_LENGTH, ECOSYSTEM_LENGTH]
                    .map(|length| length.as_secs());
            default_is(format!(
                "{pattern} for a pattern, up to {soup} for a soup, {habitat} for a habitat, {ecosystem} for the ecosystem"
            ))
        },
        setter: Setter::Number("N", |settings, text| {
            settings.seconds = Some(values::seconds(text, SCENE_SECONDS)?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "seed",
        help: "Fix every random choice",
        setter: Setter::Number("N", |settings, text| {
            settings.seed = Some(values::seed(text)?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "cell-size",
        help: "The size of a cell",
        note: |_| default_is("chosen for each pattern"),
        setter: Setter::Number("PIXELS", |settings, text| {
            let size = values::number(text, 1..=Camera::MAX_CELL_SIZE, "whole pixels")?;
            settings.cell_size = Some(size);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "rate",
        help: "Generations a second",
        note: |_| default_is("chosen for each pattern"),
        setter: Setter::Number("N", |settings, text| {
            settings.rate = Some(values::number(text, 0.001..=1e6, "generations a second")?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "edges",
        help: "What the screen's edges are to the cells",
        note: |_| default_is("open"),
        setter: Setter::Text("open|wrap|walls", |settings, text| {
            settings.edges = Some(values::edges(text)?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "caption",
        help: "Show each pattern's name, and a sentence on it",
        note: |_| "; --no-caption leaves all text off the screen".to_owned(),
        setter: Setter::Switch(|settings, is_on| settings.caption = is_on),
        ..USUAL
    },
    Key {
        name: "caption-size",
        help: "The size of captions, from 0.5 to 3",
        note: |defaults| default_is(defaults.caption_size),
        setter: Setter::Number("FACTOR", |settings, text| {
            settings.caption_size = values::number(text, 0.5..=3.0, "a factor")?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "caption-seconds",
        help: "How long a caption stays",
        note: |_| default_is("long enough to read it twice"),
        setter: Setter::Number("N|always", |settings, text| {
            settings.caption_time = match values::seconds(text, 0.0..=A_YEAR) {
                _ if text.trim().eq_ignore_ascii_case("always") => CaptionTime::Always,
                time => {
                    CaptionTime::For(time.map_err(|expected| format!("{expected}, or \"always\""))?)
                }
            };
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "clock",
        help: "Show the time of day",
        setter: Setter::Switch(|settings, is_on| settings.clock = is_on),
        ..USUAL
    },
    Key {
        name: "hours",
        help: "The hours of a clock; auto is as your system has them",
        note: |_| default_is("auto"),
        setter: Setter::Number("auto|12|24", |settings, text| {
            let named = [("auto", None), ("12", Some(true)), ("24", Some(false))];
            settings.has_twelve_hours = values::choice(text, &named)?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "laws",
        help: "The ecosystem's numbers",
        note: |_| default_is("the [ecosystem] table, or ours"),
        setter: Setter::Path("FILE", |settings, path| settings.laws_file = Some(path)),
        ..USUAL
    },
    Key {
        name: "habitat",
        help: "The species world: rivals, moths, sexes, poisoner, hunt or a file",
        note: |_| default_is("each of those in turn"),
        setter: Setter::Text("NAME|FILE", |settings, text| {
            settings.habitat = Some(text.to_owned());
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "marks",
        help: "Show the species world's signs for sex and stage",
        setter: Setter::Switch(|settings, is_on| settings.marks = is_on),
        ..USUAL
    },
    Key {
        name: "monitors",
        help: "Play only on this monitor, as `doctor` names it; may be repeated",
        setter: Setter::Texts("NAME", |settings, names| {
            settings.monitors = names;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "battery",
        help: "What the show does on a battery, and while the system saves power",
        note: |defaults| default_is(Battery::NAMED[defaults.battery as usize].0),
        setter: Setter::Text("play|slow|pause", |settings, text| {
            settings.battery = values::choice(text, &Battery::NAMED)?;
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "window",
        scope: Scope::Display,
        help: "Play in a window. Space pauses, . steps, Left and Right change the pattern, + and - the speed, t the theme; f favours and b bans; Esc or q quits",
        setter: Setter::Text("WxH", |settings, text| {
            settings.window = Some(values::size(text)?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "renderer",
        scope: Scope::Display,
        help: "What draws; auto takes the GPU only where there is exactly one",
        note: |defaults| default_is(Renderer::NAMED[defaults.renderer as usize].0),
        setter: Setter::Text("auto|gpu|cpu", |settings, text| {
            settings.renderer = values::choice(text, &Renderer::NAMED)?;
            Ok(())
        }),
    },
    Key {
        name: "duration",
        scope: Scope::Display,
        help: "End after this long",
        setter: Setter::Number("SECONDS", |settings, text| {
            settings.duration = Some(values::seconds(text, 0.0..=A_YEAR)?);
            Ok(())
        }),
        ..USUAL
    },
    Key {
        name: "stats",
        scope: Scope::Display,
        help: "Write a line of JSON for each scene and frame",
        setter: Setter::Path("FILE", |settings, path| settings.stats = Some(path)),
        ..USUAL
    },
    Key {
        name: "idle",
        scope: Scope::Idle,
        help: "Idle time before the saver starts",
        note: |defaults| {
            let auto = "auto is 40% of the time until your screen blanks or locks, and at most 300";
            format!("; {auto}{}", default_is(defaults.idle))
        },
        setter: Setter::Number("SECONDS|auto", |settings, text| {
            settings.idle = text.parse()?;
            Ok(())
        }),
    },
    Key {
        name: "over-fullscreen",
        scope: Scope::Launcher,
        help: "Start the saver even over a fullscreen window, which may be a game or a film",
        setter: Setter::Switch(|settings, is_on| settings.starts_over_fullscreen = is_on),
        ..USUAL
    },
    Key {
        name: "hide-icons",
        scope: Scope::Wallpaper,
        help: "Play the wallpaper even where it hides the desktop's icons, as on Plasma and Xfce",
        setter: Setter::Switch(|settings, is_on| settings.hide_icons = is_on),
        ..USUAL
    },
    Key {
        name: "complaints",
        scope: Scope::Editor,
        help: "A removed cell says \"Hey!\"",
        note: |_| "; --no-complaints silences it".to_owned(),
        setter: Setter::Switch(|settings, is_on| settings.complaints = is_on),
    },
    Key {
        name: "editor-theme",
        scope: Scope::Editor,
        help: "The theme of the editor's board, and of the pictures that it exports",
        note: |defaults| default_is(&defaults.editor_theme),
        setter: Setter::Text("NAME", |settings, text| {
            let names: Vec<(&str, &str)> =
                settings.themes.iter().map(|theme| (&*theme.name, &*theme.name)).collect();
            settings.editor_theme = values::choice(text, &names)?.to_owned();
            Ok(())
        }),
    },
    Key {
        name: "lexicon",
        scope: Scope::Editor,
        help: "A copy of the Life Lexicon to browse",
        note: |_| default_is("Golly's"),
        setter: Setter::Path("FILE|FOLDER", |settings, path| settings.lexicon = Some(path)),
    },
];
