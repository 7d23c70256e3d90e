//! Reading the runs of an RLE, a line at a time.

use crate::base::problem::{Problem, Result, Source, quoted};
use crate::files::formats::stated_rule::StatedRule;
use crate::world::grid::{ALIVE, Cell, State};
use crate::world::pattern::limits::CellList;
use crate::world::rule::Marks;
use std::ops::Range;

/// In LifeHistory and LifeSuper, a cell that kills its neighbours.
pub const BOUNDARY_STATE: u32 = 6;

/// The letters `A` to `X`. A small letter before one adds a multiple of this.
pub const CAPITALS: u32 = 24;

/// What the letters of the runs mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    TwoStates(Marks),
    /// Each has the rule's last state.
    ManyStates(State),
    MCell(State),
}

impl Alphabet {
    pub fn of(stated: Option<&StatedRule>) -> Self {
        match stated {
            Some(stated) if stated.rule.has_dying_states() => {
                Self::ManyStates(stated.rule.last_state())
            }
            _ => Self::TwoStates(stated.map(|stated| stated.marks).unwrap_or_default()),
        }
    }

    /// What this letter adds to the state that follows it, if it is such a letter.
    #[inline]
    fn offset_of(self, letter: char) -> Option<u32> {
        let first = match (self, letter) {
            (Self::TwoStates(Marks::Super), 'p') | (Self::ManyStates(_), 'p'..='y') => 'p',
            (Self::MCell(_), 'a'..='j') => 'a',
            _ => return None,
        };
        Some(CAPITALS * (u32::from(letter) - u32::from(first) + 1))
    }
}

pub struct Runs {
    pub cells: CellList,
    next: Cell,
    /// The count being read, which a line end may split, and where it began.
    count: Option<(i64, usize)>,
    /// What a letter such as the `p` of `pA` adds to the state that follows it.
    state_offset: u32,
    lines_read: usize,
    /// Where the last character that was read ends.
    pub end: usize,
    is_closed: bool,
    /// `B` is a dead cell in an RLE typed in capitals, but a state of its own beside `A`.
    has_seen: [bool; 2],
    /// The first boundary cell.
    pub boundary: Option<Range<usize>>,
}

impl Runs {
    pub fn new(cells: CellList, start: usize) -> Self {
        Self {
            cells,
            next: Cell::default(),
            count: None,
            state_offset: 0,
            lines_read: 0,
            end: start,
            is_closed: false,
            has_seen: [false; 2],
            boundary: None,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.lines_read > 0
    }

    /// Reads one line, and says whether it ended the pattern.
    pub fn read(
        &mut self,
        source: &Source<'_>,
        line_start: usize,
        line: &str,
        alphabet: Alphabet,
    ) -> Result<bool> {
        self.lines_read += usize::from(!line.trim().is_empty());
        for (column, character) in
            line.char_indices().filter(|(_, character)| !character.is_whitespace())
        {
            let at = line_start + column;
            self.end = at + character.len_utf8();
            if let Some(digit) = character.to_digit(10) {
                let (count, _) = self.count.get_or_insert((0, at));
                *count = (*count * 10 + i64::from(digit)).min(1 << 40);
                continue;
            }
            if character == '!' {
                self.is_closed = true;
                break;
            }
            if self.state_offset == 0
                && let Some(offset) = alphabet.offset_of(character)
            {
                self.state_offset = offset;
                continue;
            }
            let (count, count_start) = self.count.take().unwrap_or((1, at));
            self.add_run(source, count_start..self.end, count, character, alphabet)?;
        }
        Ok(self.is_closed)
    }

    #[inline]
    fn add_run(
        &mut self,
        source: &Source<'_>,
        span: Range<usize>,
        count: i64,
        letter: char,
        alphabet: Alphabet,
    ) -> Result<()> {
        if count == 0 {
            let problem = source.fault(span, "a run cannot be 0 cells long");
            return Err(problem.hint("a live cell is the letter o"));
        }
        if letter == '$' && self.state_offset == 0 {
            self.next = Cell::new(0, (self.next.y + count).min(1 << 40));
            return Ok(());
        }
        let state = match alphabet {
            Alphabet::TwoStates(marks) => self.one_of_two(letter, marks, &span),
            Alphabet::ManyStates(last) => {
                self.one_of_many(letter).and_then(|state| within_rule(state, last))
            }
            // MCell's Life colours a live cell by its age.
            Alphabet::MCell(last) => {
                self.one_of_many(letter).map(|state| within_rule(state, last).unwrap_or(ALIVE))
            }
        };
        let added = match state {
            Ok(0) => Ok(()),
            Ok(state) => self.cells.add_run_of(state, self.next, count),
            Err(problem) => Err(problem),
        };
        added.map_err(|problem| source.locate(span, problem))?;
        self.next.x = (self.next.x + count).min(1 << 40);
        Ok(())
    }

    #[inline]
    fn one_of_two(&mut self, letter: char, marks: Marks, span: &Range<usize>) -> Result<State> {
        let Some(state) = self.state(letter, marks) else {
            let message =
                format!("{} is not a cell of a two-state RLE", quoted(&letter.to_string()));
            let hint = match letter {
                'B'..='X' => {
                    "for more states the header must give a Generations rule, such as 345/2/4"
                }
                _ => {
                    "expected b for a dead cell, o for a live one, $ for a new row or ! for the end"
                }
            };
            return Err(Problem::new(message).hint(hint));
        };
        if state == BOUNDARY_STATE {
            self.boundary.get_or_insert(span.clone());
        }
        Ok((state % 2) as State)
    }

    fn one_of_many(&mut self, letter: char) -> Result<u32> {
        match (letter, std::mem::take(&mut self.state_offset)) {
            ('b' | '.', 0) => Ok(0),
            ('o', 0) => Ok(1),
            ('A'..='X', offset) => Ok(offset + u32::from(letter) - u32::from('A') + 1),
            _ => Err(Problem::new(format!("{} is not a cell here", quoted(&letter.to_string())))
                .hint("expected . for an empty cell, or a state from A to X, which may follow a small letter")),
        }
    }

    /// The odd states are alive.
    fn state(&mut self, letter: char, marks: Marks) -> Option<u32> {
        let numbered = || u32::from(letter) - u32::from('A') + 1;
        match (letter, marks) {
            ('b' | '.', _) => Some(0),
            ('o', _) => Some(1),
            ('A'..='F', Marks::History) => Some(numbered()),
            ('A'..='X', Marks::Super) => Some(numbered() + std::mem::take(&mut self.state_offset)),
            ('A' | 'B', _) => {
                self.has_seen[usize::from(letter == 'B')] = true;
                if self.has_seen == [true, true] { None } else { Some(u32::from(letter == 'A')) }
            }
            // Syntheses mark some of their live cells with the last letters.
            ('O' | '*' | 'w'..='z', _) => Some(1),
            _ => None,
        }
    }

    /// `height` is what the header says.
    pub fn check_end(&self, source: &Source<'_>, height: i64) -> Result<()> {
        if let Some((_, at)) = self.count {
            let problem = source.fault(at..at + 1, "this count has no letter after it");
            return Err(problem.hint("the file may be cut short"));
        }
        if self.state_offset > 0 {
            let problem =
                source.fault(self.end - 1..self.end, "a state's second letter is missing");
            return Err(problem.hint("the file may be cut short"));
        }
        if height > 1 && self.lines_read > 1 && self.next.y == 0 && !self.is_closed {
            let problem = source
                .fault(self.end - 1..self.end, "the header gives several rows, but no $ ends one");
            return Err(problem.hint("if this is a picture, take the line with x and y away"));
        }
        Ok(())
    }
}

pub fn boundary_warning(source: &Source<'_>, span: Range<usize>) -> Problem {
    let message = "boundary cells are left out, so the pattern may run differently";
    source.fault(span, message).hint("Golly plays them")
}

pub fn within_rule(state: u32, last: State) -> Result<State> {
    let known = State::try_from(state).ok().filter(|&state| state <= last);
    known.ok_or_else(|| {
        Problem::new(format!("this is state {state}, and the rule's last is {last}"))
    })
}
