//! Variables with their values, in any order: `Q_1 = 2, Q_2 = 4`, `{0: 1, 1: 3}`, or `x_0_1 = True` for a square.

use std::collections::{HashMap, HashSet};

use super::{Form, Step, flat, pairs};
use crate::board::MAX_BOARD_SIZE;
use crate::notation::read::fault::{Fault, fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::Label;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Symbol, Token};
use crate::notation::read::note::Guess;
use crate::notation::read::row::{Cell, Row, is_permutation};
use crate::notation::read::settle::{Guise, List};
use crate::notation::read::squares::{Counting, Squares};
use crate::notation::read::syntax::clues;
use crate::notation::read::syntax::key::Key;
use crate::notation::read::syntax::sizes::SIZES;
use crate::notation::read::syntax::value::{Item, Place, Value};

pub(super) const FORM: Form = Form { lines: Some(read_lines), value: Some(read_value), ..Form::named("assignments") };

/// Names that need no other sign that they are a board's. So does any single letter.
const NAMES: &[&str] =
    &["q", "queen", "queens", "row", "rows", "col", "cols", "column", "columns", "board", "pos", "var", "vars"];

pub(super) struct Assignment {
    pub key: Key,
    /// `Unknown` if it is no number or truth.
    pub value: Cell,
    pub line: usize,
}

/// A run of such lines is taken whether or not it is a board, so that none is looked at twice.
fn read_lines(text: &mut Text, found: &mut Found) -> Step {
    if let Some(fault) = spoilt(text.rest()) {
        text.skip(1);
        return Err(fault);
    }
    let (mut all, mut keys) = (Vec::new(), HashSet::new());
    while let Some(line) = text.peek(0)
        && let Some((heading, more, rest)) = assignments_in(line)
    {
        let is_next_board = !heading.is_empty() || more.iter().any(|one| keys.contains(&slot(one)));
        let is_prose = !rest.is_empty() && (more.len() < 3 || !is_named_as_board(&more[0].key.name));
        if is_prose || (!all.is_empty() && (is_next_board || spoilt(line).is_some())) {
            break;
        }
        clues::read_label(heading, found);
        clues::read_label(rest, found);
        keys.extend(more.iter().map(slot));
        all.extend(more);
        text.skip(1);
    }
    let Some(line) = all.first().map(|first| first.line) else { return Ok(false) };
    let is_in_range = |one: &Assignment| one.value.number().is_some_and(|at| at as usize <= all.len());
    let could_be_board = all.len() >= 4 && all.iter().all(is_in_range);
    if !finish(all, false, found)? {
        found.title(Label::default());
        if could_be_board {
            found.skipped(line);
        }
    }
    Ok(true)
}

/// What a board has only once: a variable, or where the variables are squares, the queen of a row.
fn slot(one: &Assignment) -> Key {
    let mut key = one.key.clone();
    if one.value == Cell::Number(1) {
        key.indices.truncate(1);
    }
    key
}

/// The fault of a line that has a board's variables, but not all in one clean run.
fn spoilt(line: Span) -> Option<Fault> {
    let is_enclosed = |at: usize| {
        matches!(line.tokens[at], Token::Open(_))
            && (at == 0 || !line.tokens[at - 1].is_name() || line.get(at + 1).is_none_or(|next| !next.is_whole()))
    };
    if line.count(|token| token == Token::Link) < 3 || (0..line.len()).any(is_enclosed) {
        return None;
    }
    let is_variable = |key: &Key| is_named_as_board(&key.name) && !key.indices.is_empty();
    let variables = |span: Span| {
        let keys = (0..span.len()).filter(|&at| span.tokens[at].is_name()).filter_map(|at| Key::read(span.from(at)));
        Vec::from_iter(keys.map(|key| key.0).filter(is_variable))
    };
    let rest = assignments_in(line).map_or(line, |(_, _, rest)| rest);
    let (all, left) = (variables(line), variables(rest));
    let is_spoilt = all.len() >= 3 && left.iter().any(|key| key.name == all[0].name) && all[1].name == all[0].name;
    is_spoilt
        .then(|| fault!(line.number(), Unreadable, "{} is not a variable with a whole number", quoted(rest.text())))
}

/// The heading of a line, its assignments to indexed variables, and what is left.
fn assignments_in(line: Span) -> Option<(Span, Vec<Assignment>, Span)> {
    let starts = |at: &usize| *at == 0 || line.tokens[at - 1] == Token::Link;
    let start = (0..line.len().min(8))
        .filter(|_| line.line.has_links)
        .filter(starts)
        .find(|&at| one(line.from(at)).is_some())?;
    let (heading, mut rest, mut all) = (line.part(0..start), line.from(start), Vec::new());
    while let Some((assignment, len)) = one(rest) {
        all.push(assignment);
        let is_stop =
            |token: &&Token| token.is_separator() && **token != Token::Quote || **token == Token::Square(Symbol::Dot);
        rest = rest.from(len + rest.from(len).tokens.iter().take_while(is_stop).count());
    }
    let is_open = heading.find(|token| matches!(token, Token::Open(_))).is_some();
    (!is_open && (heading.is_empty() || all.len() >= 3)).then_some((heading, all, rest))
}

fn one(span: Span) -> Option<(Assignment, usize)> {
    let (key, len) = match span.tokens {
        [Token::Word, Token::Number(_), Token::Link, ..] if span.is(0, &["row", "queen"]) => {
            (Key::of(span.part(0..2).text()), 3)
        }
        [Token::Open(_), ..] => return None,
        _ => Key::read(span)?,
    };
    let value = Cell::of(span.get(len)?).filter(|cell| cell.is_entry() && !key.indices.is_empty())?;
    Some((Assignment { key, value, line: span.number() }, len + 1))
}

fn read_value(value: &Value, place: Place, found: &mut Found) -> Step {
    let Value::Group(group) = value else { return Ok(false) };
    let (mut all, mut size, mut other) = (Vec::new(), None, None);
    for Item { key, value, line } in &group.items {
        let value = match value {
            // Choco's Python face puts a value in brackets.
            Value::Row(row) if row.len() == 1 => row.cells[0],
            Value::Row(_) | Value::Group(_) => return Ok(false),
            value => value.cell().unwrap_or(Cell::Unknown),
        };
        match key {
            Some(key) if !key.indices.is_empty() => all.push(Assignment { key: key.clone(), value, line: *line }),
            Some(key) if SIZES.contains(&&*key.name) => size = value.number().map(|size| size as usize),
            None if value == Cell::Unknown => {}
            _ => other = Some(*line),
        }
    }
    if all.is_empty() {
        return Ok(false);
    }
    found.end_table();
    let outer = found.stated.size;
    found.stated.size = size.filter(|&size| size <= MAX_BOARD_SIZE).or(outer);
    let step = finish(all, group.bracket == Bracket::Curly || place.label.names_board(), found);
    found.stated.size = outer;
    if let (Ok(true), Some(line)) = (&step, other) {
        found.notes.add(Guess::Skipped, line);
    }
    step
}

fn is_named_as_board(name: &str) -> bool {
    name.len() == 1 || NAMES.contains(&name)
}

/// Makes a board of the variables that can be one. Those of a dictionary need no name.
pub(super) fn finish(all: Vec<Assignment>, is_dictionary: bool, found: &mut Found) -> Step {
    let mut families: HashMap<(String, usize), Vec<Assignment>> = HashMap::new();
    all.into_iter()
        .for_each(|one| families.entry((one.key.name.clone(), one.key.indices.len())).or_default().push(one));
    let likeness = |((name, indices), family): &((String, usize), Vec<Assignment>)| {
        let values = Vec::from_iter(family.iter().map(|one| one.value));
        let (has_numbers, is_bits) =
            (values.iter().any(|value| value.is_entry()), values.iter().all(|value| value.is_bit()));
        // The less a name says, the more its variables must show.
        let fewest = if NAMES.contains(&&**name) {
            2
        } else if "rcxy".contains(&**name) {
            3
        } else {
            4
        };
        let in_range =
            values.iter().filter(|value| value.number().is_some_and(|at| at as usize <= values.len())).count();
        let is_named = if name.is_empty() {
            is_dictionary
        } else {
            is_named_as_board(name) && family.len() >= fewest && (fewest < 4 || 2 * in_range > values.len())
        };
        let is_shown = if *indices == 1 { is_permutation(&values) } else { family.len() >= 16 };
        let is_board =
            has_numbers && (*indices == 1 || (*indices == 2 && is_bits)) && (is_named || is_shown || found.insists());
        is_board.then_some((name.starts_with('q'), is_shown))
    };
    let first_lines = Vec::from_iter(families.values().map(|family| family[0].line));
    let mut boards = Vec::from_iter(families.into_iter().filter_map(|family| Some((likeness(&family)?, family.1))));
    boards.sort_by_key(|board| board.0);
    let Some((likeness, mut family)) = boards.pop() else { return Ok(false) };
    let line = family.iter().map(|one| one.line).min().unwrap_or_default();
    if boards.last().is_some_and(|other| other.0 == likeness) {
        return Err(fault!(line, Ambiguous, "more than one set of variables could be the queens; name them q"));
    }
    if let Some(&other) = first_lines.iter().max().filter(|_| first_lines.len() > 1) {
        found.notes.add(Guess::Skipped, other);
    }
    family.sort_by(|a, b| a.key.indices.cmp(&b.key.indices));
    if family[0].key.indices.len() == 2 {
        found.squares(matrix(&family, line));
        return Ok(true);
    }
    let (first, n) = (family[0].key.indices[0], family.len());
    let has_each_index = first <= 1 && family.iter().zip(first..).all(|(one, index)| one.key.indices[0] == index);
    let mut row = Row::new(family.iter().map(|one| one.value).collect(), line);
    if let Some(one) = family.iter().find(|one| one.value == Cell::Unknown) {
        return Err(fault!(one.line, Unreadable, "variable {} has no whole number for its value", one.key.indices[0]));
    }
    let fits = row.cells.iter().all(|cell| cell.number().is_none_or(|at| at as usize <= n));
    if has_each_index && flat::side(&row.cells, found).is_some() {
        flat::add(&row.cells, line, Guise::Written, found)?;
    } else if has_each_index
        && fits
        && found.size().is_none_or(|size| size == n || is_permutation(&row.cells) && size < n)
    {
        row.is_bracketed = true;
        found.list(List { usual_base: Some(first), ..List::new(row) }, Guise::Written);
    } else if let Some(one) = family.iter().find(|one| one.value.number().is_none() && !one.value.is_empty_row()) {
        return Err(fault!(one.line, OffBoard, "variable {} is out of range", one.key.indices[0]));
    } else {
        let placed = family.iter().filter_map(|one| Some(([one.key.indices[0], one.value.number()?], one.line)));
        found.squares(Squares { line, ..pairs::squares(placed, true) });
    }
    Ok(true)
}

/// One variable a square. If the false ones are there too, they show the size.
fn matrix(family: &[Assignment], line: usize) -> Squares {
    let indices = || family.iter().flat_map(|one| one.key.indices.iter().copied());
    let (base, mut squares) = (u32::from(!indices().any(|index| index == 0)), Squares::new(line));
    for one in family.iter().filter(|one| one.value == Cell::Number(1)) {
        squares.add([one.key.indices[0], one.key.indices[1]], Counting::From(base), true, one.line);
    }
    let side = indices().max().map(|last| (last - base) as usize + 1);
    squares.size = side.filter(|&side| squares.given.len() < family.len() && side <= family.len());
    squares
}
