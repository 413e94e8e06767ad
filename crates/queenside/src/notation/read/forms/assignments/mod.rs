//! Variables with their values, in any order: `Q_1 = 2, Q_2 = 4`, `{0: 1, 1: 3}`, or `x_0_1 = True` for a square.

mod family;

use std::collections::HashSet;

pub(super) use self::family::add_board;
use self::family::may_name_board;
use super::{Form, Step};
use crate::board::MAX_BOARD_SIZE;
use crate::notation::read::fault::{Fault, fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::Label;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Symbol, Token};
use crate::notation::read::note::Guess;
use crate::notation::read::row::Cell;
use crate::notation::read::syntax::clues;
use crate::notation::read::syntax::key::Key;
use crate::notation::read::syntax::sizes::SIZES;
use crate::notation::read::syntax::value::{Item, Place, Value};

pub(super) const FORM: Form = Form { lines: Some(read_lines), value: Some(read_value), ..Form::named("assignments") };

pub(crate) struct Assignment {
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
        let is_prose = !rest.is_empty() && (more.len() < 3 || !may_name_board(&more[0].key.name));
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
    if !add_board(all, false, found)? {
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
    let is_variable = |key: &Key| may_name_board(&key.name) && !key.indices.is_empty();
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
            Value::Row(_) | Value::Group(_) | Value::Pairs(_) => return Ok(false),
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
    let step = add_board(all, group.bracket == Bracket::Curly || place.label.names_board(), found);
    found.stated.size = outer;
    if let (Ok(true), Some(line)) = (&step, other) {
        found.notes.add(Guess::Skipped, line);
    }
    step
}
