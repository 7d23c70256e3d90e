//! Starting the launcher at login on desktops that ignore the autostart folder.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Login {
    Autostart,
    Hyprland,
    /// sway, i3, and whatever is not known.
    ExecLine,
}

impl Login {
    /// What the user must add to the desktop's own settings.
    pub fn advice(self, command: &[String]) -> Option<String> {
        let line = shell_words::join(command);
        match self {
            Self::Autostart => None,
            Self::ExecLine => Some(format!(
                "sway, i3 and the like ignore the autostart folder. Add this line to their config:\n  exec {line}"
            )),
            Self::Hyprland => {
                let in_lua = line.replace('\\', "\\\\").replace('"', "\\\"");
                let in_conf = line.replace('#', "##");
                Some(format!(
                    "Hyprland ignores the autostart folder. Add this line to hyprland.lua:\n  \
                     hl.on(\"hyprland.start\", function() hl.exec_cmd(\"{in_lua}\") end)\n\
                     or this one to hyprland.conf:\n  exec-once = {in_conf}"
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hyprland_gets_its_own_syntax_with_the_path_kept_whole() {
        let advice = Login::Hyprland.advice(&[r###"/a "#1"/x"###.into(), "watch".into()]).unwrap();
        let lines: Vec<&str> = advice.lines().filter_map(|line| line.strip_prefix("  ")).collect();
        assert_eq!(
            lines,
            [
                r###"hl.on("hyprland.start", function() hl.exec_cmd("'/a \"#1\"/x' watch") end)"###,
                r###"exec-once = '/a "##1"/x' watch"###
            ]
        );
    }
}
