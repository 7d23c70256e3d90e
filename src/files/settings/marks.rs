//! Favourites and bans, which are the lists `favourites` and `skip`.

use super::Settings;
use super::store::{change, change_list};
use crate::base::problem::{Problem, Result, quoted};
use crate::files::folders::Folders;
use crate::world::life::classify::PatternKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Favourite,
    Skip,
    Normal,
}

impl Mark {
    pub const NAMED: [(&str, Self); 3] =
        [("favourite", Self::Favourite), ("skip", Self::Skip), ("normal", Self::Normal)];

    /// This mark, or none if the pattern has it already.
    pub fn toggled_from(self, present: Self) -> Self {
        if self == present { Self::Normal } else { self }
    }

    /// What it means for the pattern of this name.
    pub fn describe(self, name: &str) -> String {
        let name = quoted(name);
        match self {
            Self::Favourite => format!("{name} is a favourite, and plays more often"),
            Self::Skip => format!("{name} is banned, and will not play"),
            Self::Normal => format!("{name} plays as often as any other"),
        }
    }
}

fn is_same_name(word: &str, name: &str) -> bool {
    word.trim().to_lowercase() == name.to_lowercase()
}

impl Settings {
    pub fn differ_only_in_marks(&self, other: &Self) -> bool {
        let with_its_marks =
            Self { favourites: other.favourites.clone(), skip: other.skip.clone(), ..self.clone() };
        with_its_marks == *other && self != other
    }

    /// A ban outweighs a favour.
    pub fn mark_of(&self, name: &str) -> Mark {
        let has_name = |list: &[String]| list.iter().any(|word| is_same_name(word, name));
        if has_name(&self.skip) {
            Mark::Skip
        } else if has_name(&self.favourites) {
            Mark::Favourite
        } else {
            Mark::Normal
        }
    }

    pub fn set_mark(&mut self, name: &str, mark: Mark) {
        for (list, its_mark) in
            [(&mut self.favourites, Mark::Favourite), (&mut self.skip, Mark::Skip)]
        {
            list.retain(|word| !is_same_name(word, name));
            if mark == its_mark {
                list.push(name.to_owned());
            }
        }
    }
}

/// Changes both lists of `config.toml` in one write.
pub fn store_mark(folders: &Folders, name: &str, mark: Mark) -> Result<()> {
    if mark != Mark::Normal && PatternKind::named(&name.to_lowercase()).is_some() {
        let problem =
            Problem::new(format!("{} is also the word for a whole kind of pattern", quoted(name)));
        return Err(problem.hint("give the pattern another name, and then mark it"));
    }
    change(folders, |document| {
        for (key, its_mark) in [("favourites", Mark::Favourite), ("skip", Mark::Skip)] {
            let added = if mark == its_mark { Some(name) } else { None };
            change_list(document, key, |word| is_same_name(word, name), added);
        }
        false
    })?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_in_one_list_at_most_and_the_users_words_stay() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders::within(folder.path());
        let text = "# mine\nskip = ['puffer', 'ACORN'] # dull\n";
        std::fs::write(folders.settings_file(), text).unwrap();
        let mut in_memory = Settings::load(Some(&folders)).0;
        for mark in [Mark::Favourite, Mark::Skip, Mark::Skip, Mark::Normal] {
            store_mark(&folders, "Acorn", mark).unwrap();
            in_memory.set_mark("Acorn", mark);
            assert_eq!(Settings::load(Some(&folders)).0, in_memory);
            assert_eq!(in_memory.mark_of("acorn"), mark);
        }
        assert!(store_mark(&folders, "Gun", Mark::Skip).is_err());
        let stored = std::fs::read_to_string(folders.settings_file()).unwrap();
        assert_eq!(stored, "# mine\nskip = ['puffer'] # dull\n");
    }
}
