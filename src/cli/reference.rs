//! `lifescreen completions` and `lifescreen man`, which are made from the command line itself.

use super::{Cli, Outcome};
use clap::CommandFactory;
use clap_mangen::Man;
use std::io::Write;

pub fn completions(shell: clap_complete::Shell) -> Outcome {
    // Straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lifescreen", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn man() -> Outcome {
    let mut page = Vec::new();
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    Man::new(command.clone()).render(&mut page)?;
    let leaves = command.get_subcommands().flat_map(|command| {
        if command.has_subcommands() { command.get_subcommands().collect() } else { vec![command] }
    });
    for leaf in leaves.filter(|leaf| !leaf.is_hide_set()) {
        let mut help = leaf.clone().term_width(72);
        let lines: String = help
            .render_help()
            .to_string()
            .lines()
            .map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-")))
            .collect();
        write!(
            page,
            ".SH {}\n.nf\n{lines}.fi\n",
            leaf.get_bin_name().unwrap_or_default().to_uppercase()
        )?;
    }
    Ok(std::io::stdout().write_all(&page)?)
}
