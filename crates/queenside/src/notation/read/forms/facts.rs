//! The atoms of ASP and Prolog, counted from 1: `queen(1,2)`, `block(1,1).` and `row(1..8).`
//!
//! A line of atoms is an answer. Facts, which end with full stops, add up over many lines.

use super::{Form, Step};
use crate::notation::read::fault::{Fault, fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::Label;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Symbol, Token};
use crate::notation::read::squares::{Counting, Squares, checked_size};
use crate::notation::read::statements::Waits;
use crate::notation::read::syntax::value::{Place, Value};
use crate::notation::read::syntax::{clues, sizes, traces};

pub(super) const FORM: Form = Form { lines: Some(read_line), value: Some(read_list), ..Form::named("facts") };

const QUEENS: &[&str] = &["q", "queen", "queens"];
const BLOCKS: &[&str] = &["block", "blocked"];
const SIZES: &[&str] = &["row", "col", "column", "num", "size", "dim", "n"];

const OPEN: Token = Token::Open(Bracket::Round);
const CLOSE: Token = Token::Close(Bracket::Round);

fn read_line(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest();
    if !line.line.has_brackets && !line.line.has_links {
        return Ok(false);
    }
    let is_fact = line.text().ends_with('.');
    let first = line.find(|token| matches!(token, Token::Open(_) | Token::Quote)).and_then(|open| open.checked_sub(1));
    let first = first.filter(|&at| is_atom(line.from(at)));
    let is_ours = |at: usize| is_ours(line.from(at));
    let step = match first {
        // A rule does not part the facts around it.
        _ if is_rule(line) => {
            if traces::holds_run(line) {
                found.skipped(line.number());
            }
            Ok(true)
        }
        Some(first) if (first..line.len()).any(is_ours) => read_atoms(line, first, is_fact, found).map(|()| true),
        Some(0) if is_fact && line.find(|token| token == Token::Open(Bracket::Square)).is_none() && line.len() <= 8 => {
            found.skipped(line.number());
            Ok(true)
        }
        _ => return Ok(false),
    };
    text.skip(1);
    step
}

fn is_atom(span: Span) -> bool {
    span.get(1) == Some(OPEN)
        && span.tokens[0].is_name()
        && span.gap(1).is_empty()
        && !span.word(0).starts_with(char::is_uppercase)
}

/// Whether an atom has a name that we know, and no variable for an argument.
fn is_ours(atom: Span) -> bool {
    let has_variable = || {
        [2, 4].iter().any(|&at| {
            atom.get(at - 1) != Some(CLOSE)
                && atom.word(at).starts_with(|first: char| first.is_uppercase() || first == '_')
        })
    };
    is_atom(atom) && [QUEENS, BLOCKS, SIZES].iter().any(|names| names.contains(&atom.word(0))) && !has_variable()
}

fn is_rule(line: Span) -> bool {
    let atoms = || (0..line.len()).map(|at| line.from(at)).filter(|&atom| is_atom(atom));
    let is_ground = |atom: Span| {
        matches!(atom.tokens[2..], [Token::Number(_), Token::Comma, Token::Number(_), ..] | [_, CLOSE, ..])
    };
    let is_compound = || atoms().count() > 1 || line.text().contains(['{', '?']);
    let has_variables =
        || line.text().ends_with('.') && is_compound() && atoms().all(|atom| !is_ground(atom) && !is_ours(atom));
    atoms().next().is_some() && (line.text().contains(":-") || (has_variables() && !line.text().contains('[')))
}

fn read_atoms(line: Span, first: usize, is_fact: bool, found: &mut Found) -> Result<(), Fault> {
    let (number, heading) = (line.number(), line.part(0..first));
    let (mut squares, mut rest) = (Squares::new(number), line.from(first));
    clues::read_label(heading, found);
    if heading.find(|token| matches!(token, Token::Close(_))).is_some() {
        found.skipped(number);
    }
    while let Some(token) = rest.get(0) {
        let len = if is_atom(rest) {
            let len = atom_len(rest);
            read_atom(rest.part(0..len), &mut squares, found)?;
            len
        } else if let Some(len) = sizes::read_one(rest, found) {
            len
        } else {
            if !token.is_separator() && token != Token::Square(Symbol::Dot) {
                found.skipped(number);
                rest = rest.from((1..rest.len()).find(|&at| is_atom(rest.from(at))).unwrap_or(rest.len()) - 1);
            }
            1
        };
        rest = rest.from(len);
    }
    if is_fact || (squares.given.len() == 1 && squares.size.is_none()) {
        if !Label::of(heading.text()).is_none() && squares.given.len() > 1 {
            found.statements.pass_title();
        }
        found.part(squares, if is_fact { Waits::PastGaps } else { Waits::UntilGap });
    } else {
        found.squares(squares);
    }
    Ok(())
}

/// The tokens up to the bracket that closes an atom, or else all.
fn atom_len(span: Span) -> usize {
    let mut depth = 0;
    let closes = |&token: &Token| {
        depth += i32::from(token == OPEN) - i32::from(token == CLOSE);
        depth == 0 && token == CLOSE
    };
    span.tokens.iter().position(closes).map_or(span.len(), |close| close + 1)
}

fn read_atom(atom: Span, squares: &mut Squares, found: &mut Found) -> Result<(), Fault> {
    let (name, line) = (atom.word(0), atom.number());
    let is_square = QUEENS.contains(&name) || BLOCKS.contains(&name);
    match atom.tokens[2..] {
        [Token::Number(row), Token::Comma, Token::Number(column), CLOSE] if is_square => {
            squares.add([row, column], Counting::From(1), QUEENS.contains(&name), line);
        }
        _ if is_square => {
            return Err(fault!(
                line,
                CutShort,
                "{name}( needs a row, a column and a closing bracket; is the file cut short?"
            ));
        }
        [_, CLOSE] if SIZES.contains(&name) => {
            let last = atom.word(2).trim_start_matches("1..").parse().ok();
            squares.size = squares.size.max(last.map(|size| checked_size(size, line)).transpose()?);
        }
        [_, CLOSE] => {}
        _ => found.skipped(line),
    }
    Ok(())
}

/// Atoms in a list, as in clingo's JSON.
fn read_list(value: &Value, place: Place, found: &mut Found) -> Step {
    let square = |value: &Value| {
        let Value::Group(atom) = value else { return None };
        let [row, column] = &atom.items[..] else { return None };
        let is_queen = QUEENS.contains(&&*atom.name);
        (is_queen || BLOCKS.contains(&&*atom.name)).then_some(([row.value.number()?, column.value.number()?], is_queen))
    };
    let mut squares = Squares::new(place.line);
    if !value.items().iter().any(|item| item.key.is_none() && square(&item.value).is_some()) {
        return Ok(false);
    }
    for item in value.items() {
        match (square(&item.value), item.value.word()) {
            (Some((at, is_queen)), _) => squares.add(at, Counting::From(1), is_queen, item.line),
            (None, Some(word)) if word.contains(['(', ')']) || word == "..." => {
                return Err(fault!(item.line, Unreadable, "{} is not an atom such as queen(1,2)", quoted(word)));
            }
            _ if item.value.is_compound() => found.skipped(item.line),
            _ => {}
        }
    }
    found.squares(squares);
    Ok(true)
}
