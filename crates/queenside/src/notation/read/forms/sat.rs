//! The model of a SAT solver, with or without its `v`. Square (row, column) is variable `row * n + column + 1`,
//! and an encoding may have variables of its own after the squares.

use super::{Form, Step};
use crate::board::Square;
use crate::notation::read::fault::{Fault, Setting, fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::Token;
use crate::notation::read::row::Cell;
use crate::notation::read::settle::Guise;
use crate::notation::read::squares::board_of;
use crate::notation::read::table::Table;

pub(super) const FORM: Form = Form { lines: Some(read_lines), rows: Some(read_rows), ..Form::named("sat") };

fn read_lines(text: &mut Text, found: &mut Found) -> Step {
    let (first, line) = (literals(text.rest()), text.rest().number());
    // Older constraint solvers put a list after their `v`.
    let is_model = |span: Span| {
        let numbers =
            span.tokens.iter().filter_map(|&token| Cell::of(token)?.number().filter(|&variable| variable > 0));
        span.find(|token| matches!(token, Token::Negative(_))).is_some() || numbers.is_sorted()
    };
    if !first.is_some_and(|span| found.insists() || is_model(span)) {
        return Ok(false);
    }
    let (mut model, mut slip) = (Vec::new(), None);
    while model.last() != Some(&Cell::Number(0))
        && let Some(next) = text.peek(0)
    {
        match literals(next) {
            // The model was cut short, and the next begins.
            Some(span) if !model.is_empty() && matches!(span.tokens[0], Token::Number(1) | Token::Negative(1)) => break,
            Some(span) => {
                let wrong = span.find(|token| !token.is_whole());
                slip =
                    slip.or(
                        wrong.map(|at| fault!(span.number(), Unreadable, "{} is not a literal", quoted(span.word(at))))
                    );
                model.extend(span.tokens.iter().filter_map(|&token| Cell::of(token)));
            }
            None if next.is_comment() => {}
            None => break,
        }
        text.skip(1);
    }
    if let Some(slip) = slip {
        return Err(slip);
    } else if model.pop() != Some(Cell::Number(0)) {
        return Err(fault!(line, CutShort, "the model does not end with 0; is the file cut short?"));
    }
    add(&model, line, found).map(|()| true)
}

fn literals(line: Span) -> Option<Span> {
    (line.get(0) == Some(Token::Word) && line.get(1)?.is_whole() && line.word(0) == "v").then(|| line.from(1))
}

/// MiniSat's file, or PySAT's list: each variable in order.
fn read_rows(table: &mut Table, found: &mut Found) -> Step {
    let [row] = &table.rows[..] else { return Ok(false) };
    let model = row.cells.strip_suffix(&[Cell::Number(0)]).unwrap_or(&row.cells);
    let is_in_order =
        model.iter().zip(1..).all(|(&cell, next)| cell == Cell::Number(next) || cell == Cell::Negative(next));
    let is_model = is_in_order && model.iter().any(|cell| matches!(cell, Cell::Negative(2..)));
    if row.slip.is_some() || !(is_model || (found.insists() && !table.is_drawn)) {
        return Ok(false);
    }
    add(model, row.line, found).map(|()| true)
}

fn add(model: &[Cell], line: usize, found: &mut Found) -> Result<(), Fault> {
    let mut trues = Vec::from_iter(model.iter().filter_map(|cell| Some(cell.number()? as usize)));
    trues.sort_unstable();
    let mut variables = Vec::from_iter(model.iter().filter_map(|cell| match cell {
        Cell::Number(variable) | Cell::Negative(variable) => Some(*variable as usize),
        _ => None,
    }));
    variables.sort_unstable();
    if variables.first() == Some(&0) || variables.windows(2).any(|two| two[0] == two[1]) {
        return Err(fault!(line, Unreadable, "the model has a 0 before its end, or a variable twice"));
    }
    let is_total = trues.len() < variables.len();
    let n = side(&trues, is_total.then_some(variables.len()), line, found)?;
    if is_total && n > 0 && variables.get(n.saturating_mul(n) - 1) != Some(&(n * n)) {
        return Err(fault!(line, WrongSize, "the model lacks some of the variables of a board of size {n}"));
    }
    let squares = trues.iter().take_while(|&&variable| variable <= n * n);
    let queens = squares.map(|variable| Square::new(((variable - 1) / n) as u32, ((variable - 1) % n) as u32));
    found.board(board_of(n, queens.collect(), Vec::new(), line)?, line, Guise::Written);
    Ok(())
}

/// The board's side. `variables` is their number, if the false ones are listed too.
fn side(trues: &[usize], variables: Option<usize>, line: usize, found: &Found) -> Result<usize, Fault> {
    let fills = |n: usize| {
        let in_row = |row: usize| trues.get(row).is_some_and(|variable| (variable - 1) / n == row);
        (0..n).all(in_row) && trues.get(n).is_none_or(|&next| next > n * n)
    };
    let own = variables.map_or(Some(trues.len()), |count| Some(count.isqrt()).filter(|n| n * n == count));
    match (own.filter(|&n| n == trues.len() && fills(n)), found.size(), own) {
        (Some(n), _, _) | (_, Some(n), _) => Ok(n),
        (_, _, Some(n)) if variables.is_some() && !(4..n).any(fills) => Ok(n),
        _ => Err(fault!(line, Ambiguous, "the model does not show which variables are the squares")
            .settled_by(Setting::Size)),
    }
}
