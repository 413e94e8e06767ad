//! A line of cells, with or without a label before it and a remark after it.

use std::ops::Range;

use super::{cells, clues, damage, traces};
use crate::board::split_name;
use crate::notation::read::found::Found;
use crate::notation::read::label::Label;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Symbol, Token};
use crate::notation::read::note::Guess;
use crate::notation::read::row::{Cell, Row, is_permutation};

/// Reads the line as a row or a frame, if it is one.
pub(crate) fn read(text: &mut Text, found: &mut Found) -> bool {
    if !is_frame(text.rest().text()) {
        if is_caption(text, found) {
            return false;
        }
        let line = text.rest();
        let Some(mut row) = bare(line, found).or_else(|| labelled(line, found)).or_else(|| damage::row(line, found))
        else {
            return false;
        };
        if !row.label.is_none() {
            join_wrapped(&mut row, text);
        }
        found.row(row);
    }
    text.skip(1);
    true
}

/// Takes a line that is plainly the next row of a grid, or one more list like the last. No form need be asked.
#[inline]
pub(crate) fn read_alike(line: Span, found: &mut Found) -> bool {
    let in_grid = found.table.awaited_width().filter(|_| found.table.is_drawn);
    let in_lists = found.last_list.is_some_and(|last| last.0 + 1 == line.number()) && found.last_size >= 4;
    let width = match (in_grid, line.get(0)) {
        _ if !line.line.is_bare() => return false,
        (Some(width), Some(Token::Square(_) | Token::Squares)) if !line.line.has_separators => width,
        (None, Some(Token::Number(_)))
            if in_lists && line.get(1).is_some_and(|next| next == Token::Comma || next.is_whole()) =>
        {
            found.last_size
        }
        _ => return false,
    };
    let Some(cells) = cells::read(line, found.size()).filter(|cells| cells.len() == width) else { return false };
    found.row(Row::new(cells, line.number()));
    true
}

pub(super) fn bare(line: Span, found: &Found) -> Option<Row> {
    let cells = cells::of_lone_number(line).or_else(|| cells::read(line.from(cells::numbering(line)), found.size()))?;
    let is_indented = line.line.text().starts_with([' ', '\t', ',', ';']);
    (!cells.is_empty()).then(|| Row { is_indented, ..Row::new(cells, line.number()) })
}

/// A line of a frame, or of the letters of the files.
fn is_frame(text: &str) -> bool {
    let is_corner = |character: char| "+=:~".contains(character) || ('\u{2500}'..='\u{259f}').contains(&character);
    let letters = || text.bytes().filter(|byte| !b" \t,;|\"".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    let is_box = text.chars().all(|character| is_corner(character) || " -_|".contains(character));
    (is_box && (text.contains(is_corner) || text.contains("|--")))
        || (letters().next().is_some()
            && letters().zip(b'a'..=b'z').all(|(found, file)| found == file)
            && letters().count() <= 26)
}

/// Whether a line of cells is a title or a result, such as `1-`, `--- 2 ---` or `True`.
fn is_caption(text: &mut Text, found: &Found) -> bool {
    let line = text.rest();
    let is_rule = |word: &str| word.len() > 1 && word.bytes().all(|byte| b"-*#_".contains(&byte));
    match line.tokens {
        [Token::Truth(_)] => true,
        [Token::Squares, Token::Number(_), Token::Squares] => is_rule(line.word(0)) && line.word(0) == line.word(2),
        [Token::Squares] | [Token::Square(Symbol::Dash), Token::Number(_), Token::Square(Symbol::Dash)] => {
            let (word, len) = (line.text(), line.len());
            let looks_so = len > 1
                || cells::is_numbering(word)
                || word == "..."
                || (word.len() <= 3 && split_name(word).is_some());
            let squares = if len > 1 { len } else { word.len() };
            let (width, is_awaited) = (word.len(), found.table.rows.last().is_some_and(|last| last.len() == squares));
            looks_so && !is_awaited && text.peek(1).is_none_or(|next| next.text().len() != width)
        }
        _ => false,
    }
}

/// The longest stretch of cells in a line.
fn longest_run(line: Span) -> Option<Range<usize>> {
    let is_cell = |token: &Token| Cell::of(*token).is_some() || *token == Token::Squares;
    let (mut start, mut best) = (0, None);
    for run in line.tokens.split(|token| !is_cell(token) && !token.is_separator()) {
        let cells = run.iter().filter(|token| is_cell(token)).count();
        if cells > 0 && best.as_ref().is_none_or(|(most, _)| cells >= *most) {
            best = Some((cells, start..start + run.len()));
        }
        start += run.len() + 1;
    }
    best.map(|(_, run)| run)
}

fn labelled(line: Span, found: &mut Found) -> Option<Row> {
    let run = longest_run(line)?;
    let run = run.start + cells::numbering(line.part(run.clone()))..run.end;
    let (before, data, after) = (line.part(0..run.start), line.part(run.clone()), line.from(run.end));
    let is_linked = matches!(before.tokens.last(), Some(Token::Link | Token::Close(_) | Token::Angle));
    if (!is_linked && data.len() < 2) || clues::is_thousands(data) {
        return None;
    }
    let label = Label::of(before.text());
    let names_row = label.is_none() && before.is(0, &["row", "rank"]);
    let lone_bits = cells::of_lone_number(data).filter(|_| names_row || cells::is_bit_string(data.text()));
    let mut row =
        Row { label, is_indented: true, ..Row::new(lone_bits.or_else(|| cells::read(data, None))?, line.number()) };
    let (len, is_numbered) = (row.len(), before.find(Token::is_whole).is_some());
    let is_like_last = found.labelled_last_list(label);
    let has_queen = row.cells.contains(&Cell::Square(Symbol::Queen));
    let is_data = match len {
        _ if row.is_drawn() => {
            is_linked && after.is_empty() && (names_row || (len >= 4 && (label.is_none() || has_queen)))
        }
        4.. => is_linked || label.is_none() || label.names_board() || is_like_last || is_board(&row, found),
        _ if !after.is_empty() => false,
        _ if !is_linked => {
            len > 1 && (is_like_last || (label.names_board() && data.tokens.last() == Some(&Token::Comma)))
        }
        3 => label.names_board() || is_like_last || names_row,
        2 => is_like_last || (is_numbered && label.names_board()),
        _ => is_like_last && is_numbered,
    };
    if !is_data {
        return None;
    }
    clues::read_label(before, found);
    read_remark(&mut row, after, found);
    Some(row)
}

fn is_board(row: &Row, found: &Found) -> bool {
    found.size() == Some(row.len()) || is_permutation(&row.cells)
}

/// What follows a list is a remark, or else the rest of the list, spoilt.
fn read_remark(row: &mut Row, after: Span, found: &mut Found) {
    let Some(first) = after.get(0) else { return };
    let (words, numbers) = (after.count(|token| token == Token::Word), after.count(Token::is_whole));
    let is_aside = matches!(first, Token::Open(_) | Token::Link | Token::Angle);
    let is_prose = first == Token::Word && numbers < words && !after.words().any(damage::is_junk);
    if traces::holds_run(after) && is_aside {
        found.skipped(row.line);
    } else if !is_aside && !(is_prose && (words > 1 || is_board(row, found))) {
        row.blame(after.word(0), row.line);
    } else if found.size() != Some(row.len()) && (words < 2 || !is_permutation(&row.cells)) {
        found.notes.add(Guess::Remark, row.line);
    }
}

/// Gecode wraps a list after ten entries, with a comma at the end and an indent.
fn join_wrapped(row: &mut Row, text: &mut Text) {
    let is_list = |span: Span| span.tokens.iter().all(|&token| token.is_whole() || token == Token::Comma);
    while text.rest().tokens.last() == Some(&Token::Comma)
        && let Some(next) = text.peek(1).filter(|&next| !next.is_empty() && !next.gap(0).is_empty() && is_list(next))
    {
        let more = Vec::from_iter(next.tokens.iter().filter_map(|&token| Cell::of(token)));
        if more.len() == row.len() && is_permutation(&more) {
            break;
        }
        row.cells.extend(more);
        text.skip(1);
    }
}
