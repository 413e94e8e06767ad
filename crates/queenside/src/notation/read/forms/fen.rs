//! Forsyth-Edwards notation: ranks from the top, with a number for each run of empty squares.

use super::{Form, Step};
use crate::board::Square;
use crate::notation::read::fault::{fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::Token;
use crate::notation::read::settle::Guise;
use crate::notation::read::squares::board_of;
use crate::notation::read::syntax::cells::split_heading;
use crate::notation::read::syntax::value::{Place, Value};

pub(super) const FORM: Form = Form { lines: Some(read_line), value: Some(read_string), ..Form::named("fen") };

fn read_line(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest();
    if !line.line.has_words {
        return Ok(false);
    }
    let data = split_heading(line).1;
    let data = data.from(data.find(|token| !token.is_separator()).unwrap_or(0));
    let step = add(data.word(0), data.word(1), line.number(), found);
    if step != Ok(false) {
        if data.from(1).words().any(|word| word.contains('/')) {
            found.skipped(line.number());
        }
        text.skip(1);
    }
    step
}

fn read_string(value: &Value, place: Place, found: &mut Found) -> Step {
    let words = value
        .word()
        .into_iter()
        .chain(value.items().iter().filter(|item| item.key.is_none()).filter_map(|item| item.value.word()));
    let mut is_fen = false;
    for mut fields in words.map(str::split_whitespace) {
        match add(fields.next().unwrap_or_default(), fields.next().unwrap_or_default(), place.line, found) {
            Ok(false) if !is_fen => return Ok(false),
            Ok(false) => found.fault(fault!(place.line, Unreadable, "the list mixes FEN with other words")),
            step => _ = step.map_err(|fault| found.fault(fault)),
        }
        is_fen = true;
    }
    Ok(is_fen)
}

fn add(placement: &str, side: &str, line: usize, found: &mut Found) -> Step {
    let (ranks, n) = (|| placement.split('/'), placement.matches('/').count() + 1);
    let is_of = |letters: &str| placement.chars().all(|piece| piece.is_ascii_digit() || letters.contains(piece));
    // A date has slashes too, but neither a queen nor equal parts.
    let shows_board =
        || (n > 1 && placement.contains(['Q', 'q'])) || (n > 2 && ranks().all(|rank| rank.parse() == Ok(n)));
    let is_one_square = matches!(Token::of_word(placement), Token::Number(1) | Token::Square(_));
    let strays = placement.chars().filter(|piece| !piece.is_ascii_digit() && !"/Q".contains(*piece)).count();
    if n >= 4 && strays == 1 && placement.contains('Q') && !is_of("/QqKkRrBbNnPp") {
        return Err(fault!(line, Unreadable, "{} is not a FEN of queens", quoted(placement)));
    } else if placement.is_empty()
        || !is_of("/QqKkRrBbNnPp")
        || !((matches!(side, "w" | "b") && (n > 1 || is_one_square)) || shows_board())
    {
        return Ok(false);
    } else if !is_of("/Qq") {
        return Err(fault!(line, Unreadable, "the FEN has pieces that are not queens"));
    }
    let mut queens = Vec::new();
    for (row, rank) in (0..).zip(ranks()) {
        let mut width = 0u32;
        for (index, run) in rank.split(['Q', 'q']).enumerate() {
            if index > 0 {
                queens.push(Square::new(row, width));
                width = width.saturating_add(1);
            }
            width = width.saturating_add(if run.is_empty() { 0 } else { run.parse().unwrap_or(u32::MAX) });
        }
        if width as usize != n {
            return Err(fault!(
                line,
                CutShort,
                "the FEN has {n} ranks, but the rank {} is {width} squares wide",
                quoted(rank)
            ));
        }
    }
    found.board(board_of(n, queens, Vec::new(), line)?, line, Guise::Written);
    Ok(true)
}
