use super::*;
use crate::grid::{Board, picture};
use crate::library::Library;
use crate::pattern::Rule;

fn of_picture(rows: &str) -> Behaviour {
    classify(&Life::new(picture(rows), Rule::CONWAY, Board::PLANE))
}

#[test]
fn built_in_patterns_have_their_published_kinds_and_periods() {
    let library = Library::built_in();
    let mut wrong = Vec::new();
    for row in include_str!("../../../../tests/data/published.tsv").lines().skip(1) {
        let [name, kind, value] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let found = classify(&Life::of(&library.get(name).unwrap().pattern));
        let figure = found.period.or(found.lifespan).filter(|_| !value.is_empty());
        if (found.kind.name(), figure) != (kind, value.parse().ok()) {
            wrong.push(format!("{row}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn small_cases_are_told_apart() {
    assert_eq!(of_picture("OO OO").kind, PatternKind::StillLife);
    assert_eq!(of_picture("OO").lifespan, Some(1));
    assert_eq!(of_picture(".O. ..O OOO").shift, Some(Shift { dx: 1, dy: 1 }));
    assert_eq!(of_picture("OOO .O."), Behaviour { lifespan: Some(9), ..Behaviour::default() });
    assert_eq!(
        of_picture("OOO.......O. O..........O .O.......OOO"),
        Behaviour { lifespan: Some(0), ..Behaviour::default() }
    );
}

#[test]
fn a_glider_on_a_long_way_to_a_block_has_not_settled() {
    let cells = picture(".O. ..O OOO")
        .into_iter()
        .chain(picture("OO OO").into_iter().map(|cell| cell.moved(300, 300)));
    assert!(classify(&Life::new(cells, Rule::CONWAY, Board::PLANE)).lifespan.unwrap() > 1_150);
}

#[test]
fn captions_use_the_usual_words() {
    let library = Library::built_in();
    for (name, words) in [
        ("Gosper Glider Gun", "Period-30 gun"),
        ("Glider", "c/4 diagonal spaceship"),
        ("Lightweight Spaceship", "c/2 spaceship"),
        ("Weekender", "2c/7 spaceship"),
        ("Sir Robin", "(2,1)c/6 oblique spaceship"),
        ("Acorn", "Methuselah of 5,206 generations"),
        ("Diehard", "Vanishes after 130 generations"),
        ("Space Rake", "Period-20 puffer"),
        ("Spacefiller", "Quadratic growth"),
    ] {
        let pattern = &library.get(name).unwrap().pattern;
        assert_eq!(classify(&Life::of(pattern)).describe(pattern.population()), words);
    }
}
