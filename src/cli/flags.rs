//! The flags that stand for settings, made from the table of keys.

use super::{Context, Failure, Outcome};
use crate::base::problem::Problem;
use crate::files::settings::{KEYS, Key, LateSettings, SAVERS_TIMEOUT, Scope, Setter, Settings};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use std::path::PathBuf;

fn negated(key: &Key) -> String {
    format!("no-{}", key.name)
}

pub fn of(scope: Scope) -> impl Iterator<Item = Arg> {
    let defaults = Settings::default();
    let heading = (scope == Scope::Show).then_some("Show options (also keys of config.toml)");
    KEYS.iter().filter(move |key| key.scope == scope).flat_map(move |key| {
        let help = format!("{}{}", key.help, (key.note)(&defaults));
        let flag = Arg::new(key.name).long(key.name).help(help).help_heading(heading);
        match key.setter {
            Setter::Switch(_) => {
                let off =
                    Arg::new(negated(key)).long(negated(key)).hide(true).overrides_with(key.name);
                vec![flag.action(ArgAction::SetTrue), off.action(ArgAction::SetTrue)]
            }
            Setter::Number(value, _) => vec![flag.value_name(value).allow_negative_numbers(true)],
            Setter::Text(value, _) => vec![flag.value_name(value)],
            Setter::Texts(value, _) => vec![flag.value_name(value).action(ArgAction::Append)],
            Setter::Path(value, _) => {
                vec![flag.value_name(value).value_parser(value_parser!(PathBuf))]
            }
            Setter::Paths(value, _) => vec![
                flag.value_name(value)
                    .value_parser(value_parser!(PathBuf))
                    .action(ArgAction::Append),
            ],
        }
    })
}

impl Context<'_> {
    /// The defaults, under `config.toml`, under the flags of these scopes. Warns of faults in the file.
    pub fn settings(&self, scopes: &[Scope]) -> Outcome<Settings> {
        let is_saver = scopes.contains(&Scope::Display);
        let timeout = is_saver.then_some(SAVERS_TIMEOUT);
        let (settings, problems) = Settings::load_within(self.folders.as_ref(), timeout);
        let Some(late) = settings.late.clone() else {
            return with_flags((settings, problems), self.flags, scopes);
        };
        // What these flags name may depend on the file, and a fault there is an error.
        let names_something =
            ["pattern", "laws", "habitat", "playlist"].iter().any(|flag| self.has_flag(flag));
        match with_flags((settings, Vec::new()), self.flags, scopes) {
            Ok(settings) if !names_something => {
                problems.iter().for_each(Problem::warn);
                Ok(Settings { late: Some(self.late_with_flags(late, scopes)), ..settings })
            }
            _ => with_flags(late.wait().clone(), self.flags, scopes),
        }
    }

    fn late_with_flags(&self, late: LateSettings, scopes: &[Scope]) -> LateSettings {
        let flagged = LateSettings::default();
        let (its_flagged, flags, scopes) = (flagged.clone(), self.flags.cloned(), scopes.to_vec());
        crate::base::job::detach(move || {
            if let Ok(settings) = with_flags(late.wait().clone(), flags.as_ref(), &scopes) {
                _ = its_flagged.set((settings, Vec::new()));
            }
        });
        flagged
    }

    /// For the wallpaper, which can wait for the file. `adjust` comes between that and the flags.
    #[cfg(unix)]
    pub fn adjusted_settings(
        &self,
        scopes: &[Scope],
        adjust: fn(&mut Settings),
    ) -> Outcome<Settings> {
        let (mut settings, problems) = Settings::load(self.folders.as_ref());
        adjust(&mut settings);
        with_flags((settings, problems), self.flags, scopes)
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.flags.is_some_and(|flags| flags.contains_id(name))
    }
}

fn with_flags(
    (mut settings, problems): (Settings, Vec<Problem>),
    flags: Option<&ArgMatches>,
    scopes: &[Scope],
) -> Outcome<Settings> {
    problems.iter().for_each(Problem::warn);
    if let Some(flags) = flags {
        KEYS.iter()
            .filter(|key| scopes.contains(&key.scope))
            .try_for_each(|key| apply(key, flags, &mut settings))?;
    }
    Ok(settings)
}

fn apply(key: &Key, flags: &ArgMatches, settings: &mut Settings) -> Outcome {
    let paths = || flags.get_many::<PathBuf>(key.name).into_iter().flatten().cloned();
    let invalid = |text: &str, expected: String| {
        Failure::usage(format!("invalid value '{text}' for '--{}': {expected}", key.name))
    };
    match key.setter {
        Setter::Switch(set) if flags.get_flag(key.name) || flags.get_flag(&negated(key)) => {
            set(settings, flags.get_flag(key.name))
        }
        Setter::Switch(_) => {}
        _ if !flags.contains_id(key.name) => {}
        Setter::Number(_, set) | Setter::Text(_, set) => {
            let text = flags.get_one::<String>(key.name).map_or("", String::as_str);
            set(settings, text).map_err(|expected| invalid(text, expected))?;
        }
        Setter::Texts(_, set) => {
            let texts: Vec<String> =
                flags.get_many(key.name).into_iter().flatten().cloned().collect();
            // Each is tried alone first, so that the message names the one at fault.
            for text in &texts {
                set(settings, vec![text.clone()]).map_err(|expected| invalid(text, expected))?;
            }
            set(settings, texts).map_err(Failure::usage)?;
        }
        Setter::Path(_, set) => paths().for_each(|path| set(settings, path)),
        Setter::Paths(_, set) => set(settings, paths().collect()),
    }
    Ok(())
}
