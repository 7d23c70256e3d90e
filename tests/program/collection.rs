//! Real pattern files, which are not ours to ship: a collection in `../shared/patterns`, whose
//! `expected.tsv` gives each file's population at generations 0 and 100, or why it is refused.

use crate::support::*;
use std::path::Path;

#[test]
fn every_file_of_the_collection_gives_its_listed_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/patterns");
    let Ok(table) = std::fs::read_to_string(folder.join("expected.tsv")) else {
        return left_out("there is no collection in ../shared/patterns");
    };
    let home = Home::new();
    for row in table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let step = |generation: &str| {
            Finished::of(
                home.command("step --format population -n")
                    .arg(generation)
                    .arg(folder.join(row[0])),
            )
        };
        if row[1] == "refused" {
            step("0").failed(1, &[row[3]]);
        } else {
            assert_eq!(
                [step("0").succeeded().trim(), step("100").succeeded().trim()],
                row[1..3],
                "{}",
                row[0]
            );
        }
    }
}

/// The columns are the file, the command, its result, words of its message, and the kind of case.
#[test]
fn every_file_as_people_type_it_gives_its_listed_result() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/inputs");
    let Ok(table) = std::fs::read_to_string(folder.join("expected.tsv")) else {
        return left_out("there are no files in ../shared/inputs");
    };
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<Vec<&str>> = rows.skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (home, file) = (Home::new(), folder.join(row[0]));
        if row[1] == "patterns list" {
            home.write_own(&format!("patterns/{}", row[0]), std::fs::read(file).unwrap());
            home.write_own("config.toml", "builtin = false");
            assert_eq!(home.run(row[1]).succeeded().lines().count().to_string(), row[2], "{row:?}");
            continue;
        }
        let finished =
            Finished::of(home.command(row[1]).args(["--format", "population"]).arg(file));
        if row[2] == "refused" {
            finished.failed(1, &[row[3]]);
        } else {
            assert!(finished.err.contains(row[3]), "{row:?}: {}", finished.err);
            assert_eq!(finished.succeeded().trim(), row[2], "{row:?}");
        }
    }
}
