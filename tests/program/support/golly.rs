//! Populations, as we and as Golly count them.

use super::*;
use std::path::Path;

pub fn population(home: &Home, arguments: &str) -> String {
    home.run(&format!("step {arguments} --format population")).succeeded().trim().to_owned()
}

pub fn gollys_population(home: &Home, algorithm: &str, file: &Path, generation: u64) -> String {
    let mut command = home.program("timeout");
    command.args([
        "60",
        "bgolly",
        "-a",
        algorithm,
        "-i",
        &generation.max(1).to_string(),
        "-m",
        &generation.to_string(),
    ]);
    let said = Finished::of(command.arg(file)).succeeded();
    said.lines().last().unwrap().split_once(": ").unwrap().1.replace(',', "")
}
