//! Every setting, once: its flag, its key in `config.toml` and its help all come from this table.

use super::values::{self, Parsed};
use super::{Renderer, Settings, World};
use crate::paint::View;
use std::path::PathBuf;

pub struct Key {
    pub name: &'static str,
    pub scope: Scope,
    pub help: &'static str,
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
    Editor,
}

/// The strings name the value in the help.
pub enum Setter {
    /// Has the flags `--NAME` and `--no-NAME`.
    Switch(fn(&mut Settings, bool)),
    Number(&'static str, fn(&mut Settings, &str) -> Parsed<()>),
    Text(&'static str, fn(&mut Settings, &str) -> Parsed<()>),
    Texts(&'static str, fn(&mut Settings, Vec<String>)),
    Path(&'static str, fn(&mut Settings, PathBuf)),
    Paths(&'static str, fn(&mut Settings, Vec<PathBuf>)),
}

pub const KEYS: &[Key] = &[
    Key {
        name: "world",
        scope: Scope::Show,
        help: "Which world plays; all is Life most of the time [default: life]",
        setter: Setter::Text("life|ecosystem|species|all", |settings, text| {
            values::choice(text, &World::NAMED).map(|world| settings.world = world)
        }),
    },
    Key {
        name: "patterns",
        scope: Scope::Show,
        help: "Play these in place of the library; may be repeated",
        setter: Setter::Paths("FILE|FOLDER", |settings, paths| {
            (settings.patterns, settings.pattern) = (paths, None)
        }),
    },
    Key {
        name: "pattern",
        scope: Scope::Show,
        help: "Play only this one: a name in the library, a file, or - for standard input",
        setter: Setter::Text("PATTERN", |settings, text| {
            settings.pattern = Some(text.to_owned());
            Ok(())
        }),
    },
    Key {
        name: "builtin",
        scope: Scope::Show,
        help: "Play the built-in patterns among your own; --no-builtin leaves them out",
        setter: Setter::Switch(|settings, is_on| settings.builtin = is_on),
    },
    Key {
        name: "only",
        scope: Scope::Show,
        help: "Play only these patterns, or kinds such as gun; may be repeated",
        setter: Setter::Texts("NAME|KIND", |settings, words| settings.only = words),
    },
    Key {
        name: "skip",
        scope: Scope::Show,
        help: "Leave out these patterns or kinds; may be repeated",
        setter: Setter::Texts("NAME|KIND", |settings, words| settings.skip = words),
    },
    Key {
        name: "theme",
        scope: Scope::Show,
        help: "classic, greedles, ember, aurora, phosphor, orchid, paper, field, one of your own, or random [default: classic]",
        setter: Setter::Text("NAME", Settings::choose_theme),
    },
    Key {
        name: "reduce-motion",
        scope: Scope::Show,
        help: "Play everything at half the pace or less",
        setter: Setter::Switch(|settings, is_on| settings.reduce_motion = is_on),
    },
    Key {
        name: "seconds",
        scope: Scope::Show,
        help: "Time for each scene [default: 20 for a pattern, 60 for a habitat, 180 for the ecosystem]",
        setter: Setter::Number("N", |settings, text| {
            values::seconds_from(0.01, text).map(|time| settings.seconds = Some(time))
        }),
    },
    Key {
        name: "seed",
        scope: Scope::Show,
        help: "Fix every random choice",
        setter: Setter::Number("N", |settings, text| {
            values::seed(text).map(|seed| settings.seed = Some(seed))
        }),
    },
    Key {
        name: "cell-size",
        scope: Scope::Show,
        help: "The size of a cell [default: chosen for each pattern]",
        setter: Setter::Number("PIXELS", |settings, text| {
            values::number(text, 1..=View::MAX_CELL_SIZE, "whole pixels")
                .map(|size| settings.cell_size = Some(size))
        }),
    },
    Key {
        name: "rate",
        scope: Scope::Show,
        help: "Generations a second [default: chosen for each pattern]",
        setter: Setter::Number("N", |settings, text| {
            values::number(text, 0.001..=1_000_000.0, "generations a second")
                .map(|rate| settings.rate = Some(rate))
        }),
    },
    Key {
        name: "edges",
        scope: Scope::Show,
        help: "What the screen's edges are to the cells [default: open]",
        setter: Setter::Text("open|wrap|walls", |settings, text| {
            values::edges(text).map(|edges| settings.edges = Some(edges))
        }),
    },
    Key {
        name: "caption",
        scope: Scope::Show,
        help: "Show each pattern's name; --no-caption leaves all text off the screen",
        setter: Setter::Switch(|settings, is_on| settings.caption = is_on),
    },
    Key {
        name: "laws",
        scope: Scope::Show,
        help: "The ecosystem's numbers [default: the [ecosystem] table, or ours]",
        setter: Setter::Path("FILE", |settings, path| settings.laws_file = Some(path)),
    },
    Key {
        name: "habitat",
        scope: Scope::Show,
        help: "The species world: rivals, moths, sexes, poisoner, hunt or a file [default: each of those in turn]",
        setter: Setter::Text("NAME|FILE", |settings, text| {
            settings.habitat = Some(text.to_owned());
            Ok(())
        }),
    },
    Key {
        name: "window",
        scope: Scope::Display,
        help: "Play in a window. Space pauses, . steps, Left and Right change the pattern, + and - the speed, t the theme; Esc or q quits",
        setter: Setter::Text("WxH", |settings, text| {
            values::size(text).map(|size| settings.window = Some(size))
        }),
    },
    Key {
        name: "renderer",
        scope: Scope::Display,
        help: "What draws; auto takes the GPU only where there is exactly one [default: auto]",
        setter: Setter::Text("auto|gpu|cpu", |settings, text| {
            let choices =
                [("auto", Renderer::Auto), ("gpu", Renderer::Gpu), ("cpu", Renderer::Cpu)];
            values::choice(text, &choices).map(|renderer| settings.renderer = renderer)
        }),
    },
    Key {
        name: "duration",
        scope: Scope::Display,
        help: "End after this long",
        setter: Setter::Number("SECONDS", |settings, text| {
            values::seconds_from(0.0, text).map(|time| settings.duration = Some(time))
        }),
    },
    Key {
        name: "stats",
        scope: Scope::Display,
        help: "Write a line of JSON for each scene and frame",
        setter: Setter::Path("FILE", |settings, path| settings.stats = Some(path)),
    },
    Key {
        name: "idle",
        scope: Scope::Idle,
        help: "Idle time before the saver starts; auto is 40% of the time until your screen blanks or locks, and at most 300 [default: auto]",
        setter: Setter::Number("SECONDS|auto", |settings, text| {
            text.parse().map(|idle| settings.idle = idle)
        }),
    },
    Key {
        name: "complaints",
        scope: Scope::Editor,
        help: "A removed cell says \"Hey!\"; --no-complaints silences it",
        setter: Setter::Switch(|settings, is_on| settings.complaints = is_on),
    },
    Key {
        name: "lexicon",
        scope: Scope::Editor,
        help: "A copy of the Life Lexicon to browse [default: Golly's]",
        setter: Setter::Path("FILE|FOLDER", |settings, path| settings.lexicon = Some(path)),
    },
];
