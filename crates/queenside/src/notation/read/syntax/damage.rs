//! A line that was meant for a row, but has something wrong in it. It must fail, and not pass for a title.

use super::{cells, clues};
use crate::notation::read::found::Found;
use crate::notation::read::label::Label;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::token::{Symbol, Token, is_among};
use crate::notation::read::row::{Cell, Row};

/// Whether a word is what a program prints for a value that it lacks.
pub(crate) fn is_junk(word: &str) -> bool {
    let names = ["undefined", "nan", "-nan", "nil", "inf", "-inf", "infinity", "?", "??", "n/a", "na"];
    let is_spreadsheet_error = word.starts_with('#') && (word.ends_with(['!', '?']) || word == "#N/A");
    is_spreadsheet_error || is_among(word, &names)
}

pub(super) fn row(line: Span, found: &Found) -> Option<Row> {
    with_spoilt_end(line).or_else(|| with_spoilt_entries(line, found))
}

/// Numbers, and then one entry of any characters, even such as would end a label.
fn with_spoilt_end(line: Span) -> Option<Row> {
    let end = line.find(|token| !token.is_whole() && !token.is_separator())?;
    let mut row = Row::new(line.tokens[..end].iter().filter_map(|&token| Cell::of(token)).collect(), line.number());
    let last = line.from(end).text();
    if row.len() < 3 || line.gap(end).is_empty() || last.contains([' ', '\t']) || clues::is_thousands(line.part(0..end))
    {
        return None;
    }
    row.cells.push(Cell::Unknown);
    row.blame(last, line.number());
    Some(row)
}

fn with_spoilt_entries(line: Span, found: &Found) -> Option<Row> {
    let (heading, data) = match cells::split_heading(line) {
        (heading, _) if heading.is_empty() && found.labelled_last_list(Label::of(line.word(0))) => {
            (line.part(0..1), line.from(1))
        }
        split => split,
    };
    let label = Label::of(heading.text());
    let is_time = heading.count(|token| token == Token::Link) > 1;
    let is_expected = (label.is_none() && !is_time) || label.names_board() || found.labelled_last_list(label);
    let entries = || (0..data.len()).filter(|&at| !data.tokens[at].is_separator());
    let cells = if label.is_none() && is_row_of_squares(data, found) {
        Cell::each_of(&String::from_iter(entries().map(|at| data.word(at)))).collect()
    } else if is_expected && is_list(data, found) {
        entries().map(|at| Cell::of(data.tokens[at]).filter(|cell| cell.is_entry()).unwrap_or(Cell::Unknown)).collect()
    } else {
        return None;
    };
    let mut row = Row { label, ..Row::new(cells, line.number()) };
    let wrong = entries().find(|&at| Cell::of(data.tokens[at]).is_none() && data.tokens[at] != Token::Squares);
    row.blame(wrong.map_or(line.text(), |at| data.word(at)), line.number());
    Some(row)
}

fn is_list(data: Span, found: &Found) -> bool {
    let entries = || data.tokens.iter().copied().filter(|token| !token.is_separator());
    let (len, numbers) = (entries().count(), data.count(|token| token.is_whole() || token == Token::Nothing));
    let cells = data.count(|token| Cell::of(token).is_some());
    if len >= 2 && cells < len && cells + data.words().filter(|word| is_junk(word)).count() == len {
        return true;
    }
    let starts_with_two = entries().take(2).filter(|token| token.is_whole()).count() == 2;
    let has_letters = || data.text().contains(char::is_alphabetic);
    let is_as_long = found.size().unwrap_or(found.last_size) == len;
    ((numbers >= 3 && numbers + 1 >= len) || (starts_with_two && (is_as_long || !has_letters())))
        && !clues::is_thousands(data.from(data.find(Token::is_whole).unwrap_or(0)))
}

fn is_row_of_squares(data: Span, found: &Found) -> bool {
    let squares = || data.text().chars().filter(|square| !" \t,;|\"'".contains(*square));
    let mut foreign = squares().filter(|&square| Token::of_square(square).is_none());
    let (len, strays) = (squares().count(), foreign.clone().count());
    if found.table.awaited_width().is_some_and(|width| len.abs_diff(width) <= 2 && 2 * strays <= len) {
        return data.get(0) != Some(Token::Fraction);
    }
    // Squares of one letter that we do not know, such as `o`.
    let first = foreign.next();
    foreign.all(|other| Some(other) == first)
        && len >= 3
        && squares().any(|square| Token::of_square(square) == Some(Token::Square(Symbol::Queen)))
}
