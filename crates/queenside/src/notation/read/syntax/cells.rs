//! The cells of a line, whatever separates them.

use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Symbol, Token, is_squares};
use crate::notation::read::row::Cell;

/// The cells of a span that holds nothing else. `size` tells a list's empty rows from a spreadsheet's padding.
pub(crate) fn read(span: Span, size: Option<usize>) -> Option<Vec<Cell>> {
    if !span.line.has_separators && !span.line.has_tabs {
        return words(span);
    }
    let count = |wanted: Token| span.count(|token| token == wanted);
    let fields = match (count(Token::Bar), count(Token::Semicolon), count(Token::Comma)) {
        // Fewer bars stand around the squares, and not between them.
        (3.., ..) => return fields(between_bars(span), Some(Token::Bar)).or_else(|| words(span)),
        (1.., ..) => None,
        (_, 1.., _) => fields(span, Some(Token::Semicolon)),
        (.., 1..) => fields(span, Some(Token::Comma)),
        _ if span.line.has_tabs => fields(span, None),
        _ => None,
    };
    fields.map(|cells| without_padding(cells, size)).or_else(|| words(span))
}

/// Whether a word can only be the squares of a row, and not a number.
pub(crate) fn is_bit_string(word: &str) -> bool {
    (word.len() > 9 || (word.len() > 1 && word.starts_with('0'))) && word.bytes().all(|bit| matches!(bit, b'0' | b'1'))
}

/// The squares of a lone word that also reads as a number, such as `0100` or `1.00`.
pub(crate) fn of_lone_number(span: Span) -> Option<Vec<Cell>> {
    let word = lone(span).filter(|word| word.tokens[0].is_whole())?.text();
    (word.len() > 1 && is_squares(word)).then(|| Cell::each_of(word).collect())
}

/// The one token among separators, if there is only one.
pub(crate) fn lone(span: Span) -> Option<Span> {
    let at = span.find(|token| !token.is_separator())?;
    span.tokens[at + 1..].iter().all(|token| token.is_separator()).then(|| span.part(at..at + 1))
}

/// Whether a line ahead looks like a list, a row or a frame, so that what stands above it is a caption.
pub(crate) fn has_data_at(text: &mut Text, ahead: usize) -> bool {
    let is_letter = |next: char| next.is_alphabetic() && Token::of_square(next).is_none();
    text.peek(ahead).is_some_and(|line| line.text().len() > 3 && !line.text().contains(is_letter))
}

/// The length of a leading `1.`, `1)`, `(1)`, `#1` or `1 -`.
pub(crate) fn numbering(span: Span) -> usize {
    let has_list = |from: usize| span.from(from).tokens.iter().take(64).all(|token| !matches!(token, Token::Square(_)));
    match span.tokens {
        [Token::Number(_), Token::Close(_), _, ..] => 2,
        [Token::Open(_), Token::Number(_), Token::Close(_), _, ..] => 3,
        [Token::Number(_), Token::Square(Symbol::Dash), _, _, _, _, ..] if has_list(2) => 2,
        [Token::Number(_) | Token::Squares | Token::Word, second, ..] if !second.is_separator() => {
            usize::from(is_numbering(span.word(0)) && !span.word(1).ends_with('.') && has_list(1))
        }
        _ => 0,
    }
}

/// Whether a word is such as `1.`, `1-` or `#1`.
pub(crate) fn is_numbering(word: &str) -> bool {
    let number = word.strip_suffix(['.', '-']).or(word.strip_prefix('#'));
    number.is_some_and(|number| !number.is_empty() && number.bytes().all(|digit| digit.is_ascii_digit()))
}

/// What stands before the data of a line, which is a label or a numbering, and the data.
pub(crate) fn split_heading(span: Span) -> (Span, Span) {
    let start = match span.split_label() {
        (label, _) if label.is_empty() => numbering(span),
        (label, _) => label.len(),
    };
    (span.part(0..start), span.from(start))
}

fn between_bars(span: Span) -> Span {
    let is_bar = |token: Option<&Token>| usize::from(token == Some(&Token::Bar));
    span.part(is_bar(span.tokens.first())..span.len() - is_bar(span.tokens.last()))
}

/// One cell for each field. Without a delimiter, tabs part them.
fn fields(span: Span, delimiter: Option<Token>) -> Option<Vec<Cell>> {
    let (mut cells, mut field) = (Vec::with_capacity(span.len() / 2 + 1), None);
    for index in 0..=span.len() {
        let token = span.get(index);
        let ends = match delimiter {
            Some(_) => usize::from(token == delimiter),
            None if index == 0 && span.first > 0 => 0,
            None => span.gap(index).matches('\t').count(),
        };
        for _ in 0..ends + usize::from(token.is_none()) {
            cells.push(field.take().unwrap_or(Cell::Blank));
        }
        if let Some(token) = token.filter(|&token| Some(token) != delimiter && token != Token::Quote)
            && field.replace(Cell::of(token)?).is_some()
        {
            return None;
        }
    }
    Some(cells)
}

fn words(span: Span) -> Option<Vec<Cell>> {
    let mut cells = Vec::from_iter(span.tokens.iter().map(|&token| Cell::of(token).unwrap_or(Cell::Unknown)));
    if cells.iter().all(|cell| !matches!(cell, Cell::Unknown)) {
        return Some(cells);
    }
    cells.clear();
    let mut is_quoted = false;
    for (index, &token) in span.tokens.iter().enumerate() {
        is_quoted ^= token == Token::Quote;
        match Cell::of(token) {
            None if is_quoted && token == Token::Quote && span.get(index + 1) == Some(Token::Quote) => {
                cells.push(Cell::Blank)
            }
            Some(cell) => cells.push(cell),
            None if token == Token::Squares => {
                cells.reserve(span.word(index).len());
                cells.extend(Cell::each_of(span.word(index)));
            }
            None if token.is_separator() => {}
            None => return None,
        }
    }
    Some(cells)
}

/// Deals with the empty fields of a list. Those of a grid stay.
fn without_padding(mut cells: Vec<Cell>, size: Option<usize>) -> Vec<Cell> {
    if !cells.contains(&Cell::Blank) {
        return cells;
    }
    let is_filled = |cell: &Cell| *cell != Cell::Blank;
    let (Some(first), Some(last)) = (cells.iter().position(is_filled), cells.iter().rposition(is_filled)) else {
        return cells;
    };
    let filled = &cells[first..=last];
    let is_queen_or_blank = |cell: &Cell| matches!(cell, Cell::Number(1) | Cell::Blank);
    let is_solid = filled.iter().all(is_filled);
    // Ones among empty fields are queens, even after a row's label.
    let squares = &filled[usize::from(first == 0 && !is_solid)..];
    if filled.iter().any(|cell| cell.is_square()) || squares.iter().all(is_queen_or_blank) {
        return cells;
    }
    if is_solid && size != Some(cells.len()) {
        cells.truncate(last + 1);
        cells.drain(..first);
    }
    cells.iter_mut().filter(|cell| **cell == Cell::Blank).for_each(|cell| *cell = Cell::Nothing);
    cells
}
