//! The row and column of each queen: `(0, 1) (1, 3)`, a table of two columns, `Queen at row 0, column 1`,
//! `[1-2, 2-4]` or `[{"row": 0, "col": 1}]`.

use super::{Form, Step};
use crate::notation::read::fault::{Setting, fault};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::note::Guess;
use crate::notation::read::row::Row;
use crate::notation::read::squares::{Counting, Squares};
use crate::notation::read::statements::Waits;
use crate::notation::read::syntax::clues::{self, COLUMNS, ROWS};
use crate::notation::read::syntax::value::{Item, Place, Value};
use crate::notation::read::table::Table;

pub(super) const FORM: Form =
    Form { lines: Some(read_line), value: Some(read_list), rows: Some(read_table), ..Form::named("pairs") };

/// The words of a sentence that places one queen. A trace has others, such as "trying".
const PLACING: &[&str] = &["queen", "q", "at", "on", "in", "is", "and", "position"];

fn read_line(text: &mut Text, found: &mut Found) -> Step {
    if read_joined(text, found) {
        return Ok(true);
    }
    let line = text.rest();
    if !line.line.has_words && !line.line.has_separators {
        return Ok(false);
    }
    let (number, is_placing) = (line.number(), line.line.has_words && is_placing(line));
    if let Some(square) = is_placing.then(|| named_square(line)).flatten() {
        found.part(squares([(square, number)], true), Waits::UntilGap);
    } else {
        let Some(start) = (0..line.len().min(16)).find(|&at| pair(line.from(at)).is_some()) else { return Ok(false) };
        let (heading, mut rest, mut pairs) = (line.part(0..start), line.from(start), Vec::new());
        while let Some((at, len)) = pair(rest) {
            pairs.push(at);
            rest = rest.from(len + usize::from(rest.get(len).is_some_and(Token::is_separator) && len == 5));
        }
        let is_heading = heading.is_empty() || (line.line.has_words || line.line.has_links || heading.len() <= 2);
        let is_open = heading.count(|token| matches!(token, Token::Open(_)))
            > heading.count(|token| matches!(token, Token::Close(_)));
        let label = Label::of(heading.text());
        let is_linked = heading.tokens.last().is_none_or(|&last| last == Token::Link);
        let least = if is_placing && !heading.is_empty() {
            1
        } else if is_linked || label.role != Role::Other {
            2
        } else {
            4
        };
        if !is_heading
            || is_open
            || pairs.len() < least
            || (line.get(start) != Some(Token::Open(Bracket::Round)) && !rest.is_empty())
        {
            return Ok(false);
        } else if rest.find(Token::is_whole).is_some() && rest.get(0) != Some(Token::Word) {
            let fault =
                fault!(number, CutShort, "a square is a pair of numbers, (row, column); is the file cut short?");
            text.skip(1);
            return Err(fault);
        }
        clues::read_label(heading, found);
        clues::read_label(rest, found);
        if pairs.len() > 1 && !heading.is_empty() {
            found.statements.pass_title();
        }
        add(pairs.into_iter().map(|at| (at, number)), label, found);
    }
    text.skip(1);
    Ok(true)
}

/// The pair that a span starts with, and its length: `(0, 1)`, `[0, 1]`, or `0,1` before a space.
fn pair(span: Span) -> Option<([u32; 2], usize)> {
    match *span.tokens {
        [Token::Open(_), Token::Number(row), Token::Comma, Token::Number(column), Token::Close(_), ..] => {
            Some(([row, column], 5))
        }
        [Token::Number(row), Token::Comma, Token::Number(column)]
        | [Token::Number(row), Token::Comma, Token::Number(column), Token::Number(_), ..]
            if span.gap(2).is_empty() && (span.first == 0 || !span.gap(0).is_empty()) =>
        {
            Some(([row, column], 3))
        }
        _ => None,
    }
}

/// The pair in `0-1` or `0/1`.
fn joined(word: &str) -> Option<[u32; 2]> {
    let (row, column) = word.split_once(['-', '/'])?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

/// Lines of such as `0-1`. One or two of them are more likely a title.
fn read_joined(text: &mut Text, found: &mut Found) -> bool {
    let pairs = |line: Span| {
        let is_joined = matches!(line.get(0), Some(Token::Word | Token::Squares)) && line.word(0).contains('-');
        let words = (0..line.len()).filter(|&at| !line.tokens[at].is_separator());
        is_joined.then(|| words.map(|at| Some((joined(line.word(at))?, line.number()))).collect::<Option<Vec<_>>>())?
    };
    let Some(first) = pairs(text.rest()) else { return false };
    let mut goes_on = || (1..4).all(|ahead| text.peek(ahead).and_then(pairs).is_some());
    let is_board = first.len() >= 4 || found.statements.waits() == Some(Waits::UntilGap) || goes_on();
    if is_board {
        add(first, Label::default(), found);
        text.skip(1);
    }
    is_board
}

fn is_placing(line: Span) -> bool {
    let is_known =
        |at: usize| line.tokens[at] != Token::Word || [PLACING, ROWS, COLUMNS].iter().any(|words| line.is(at, words));
    // A trace does not number its queens.
    let is_result = |at: usize| line.is(at, &["placed"]) && line.get(1).is_some_and(Token::is_whole);
    line.len() <= 16 && (0..line.len()).all(|at| is_known(at) || is_result(at))
}

/// The square in `row 0, column 1`, in either order.
fn named_square(line: Span) -> Option<[u32; 2]> {
    let after = |names: &[&str]| {
        let at = (0..line.len().min(16)).find(|&at| line.is(at, names))? + 1;
        match *line.from(at).tokens {
            [Token::Number(value), ..] | [Token::Link, Token::Number(value), ..] => Some(value),
            _ => None,
        }
    };
    let queen = || after(&["queen"]);
    match (after(ROWS), after(COLUMNS)) {
        (None, None) => None,
        (row, column) => Some([row.or_else(queen)?, column.or_else(queen)?]),
    }
}

fn read_table(table: &mut Table, found: &mut Found) -> Step {
    let (rows, header) = (&table.rows, found.stated.header);
    let (before, after) = header.map_or((0, 0), |header| (header.before, header.after));
    // pandas adds an index that its header does not name.
    let index = usize::from(
        header.is_some_and(|header| header.line + 1 == rows[0].line) && rows[0].len() == before + after + 3,
    );
    let (before, width) = (before + index, before + index + 2 + after);
    let pair = |row: &Row| Some([row.cells[before].number()?, row.cells[before + 1].number()?]);
    if table.is_drawn || !rows.iter().all(|row| row.len() == width && pair(row).is_some()) {
        return Ok(false);
    } else if let Some(header) = found.stated.header.as_mut() {
        header.before = before;
    }
    let pairs = Vec::from_iter(rows.iter().filter_map(|row| Some((pair(row)?, row.line))));
    let is_sure = found.insists() || header.is_some() || found.statements.waits() == Some(Waits::UntilGap);
    let is_likely = match found.size() {
        _ if pairs.len() == 1 && rows[0].label.role == Role::Other => false,
        Some(n) => n != 2 && (!table.is_beside_lists || table.is_enclosed),
        None => !table.is_beside_lists && pairs.len() > 1 && pairs.iter().any(|pair| pair.0.iter().any(|&at| at > 2)),
    };
    if !is_sure && !is_likely {
        return Ok(false);
    } else if !is_sure
        && !rows[0].is_bracketed
        && found.size().is_some_and(|n| pairs[0].0.map(|at| at as usize) == [n, pairs.len() - 1])
    {
        let fault = fault!(rows[0].line, Ambiguous, "this could be a queen, or the size and the number of queens");
        return Err(fault.settled_by(Setting::Form));
    }
    if table.is_enclosed {
        found.gap();
        found.statements.pass_title();
        add(pairs, Label::default(), found);
        found.statements.pass_title();
        found.gap();
    } else {
        pairs.into_iter().for_each(|pair| add([pair], rows[0].label, found));
    }
    Ok(true)
}

/// A list whose items each name a square.
fn read_list(value: &Value, place: Place, found: &mut Found) -> Step {
    let (items, has_far_pair) =
        (value.items(), |item: &Item| item.value.pair().is_some_and(|pair| pair[0].max(pair[1]) > 1));
    if let Some(stray) = items.iter().find(|item| item.value.pair().is_none())
        && 2 * items.iter().filter(|item| item.key.is_none() && item.value.pair().is_some()).count() > items.len()
        && items.iter().any(has_far_pair)
        && items.len() >= 4
    {
        return Err(fault!(stray.line, Unreadable, "a square is a pair of numbers, (row, column)"));
    } else if let Some(square) = record(value) {
        found.part(squares([(square, place.line)], true), Waits::UntilGap);
        return Ok(true);
    }
    let square = |item: &Item| {
        let Value::Group(group) = &item.value else {
            return joined(item.value.word()?).filter(|_| value.items().len() >= 4);
        };
        let [row, column] = &group.items[..] else { return record(&item.value) };
        let is_call = !group.name.is_empty() && row.key.is_none();
        if is_call { Some([row.value.number()?, column.value.number()?]) } else { record(&item.value) }
    };
    let pairs: Option<Vec<_>> =
        value.items().iter().map(|item| Some((square(item).filter(|_| item.key.is_none())?, item.line))).collect();
    let Some(pairs) = pairs.filter(|pairs| !pairs.is_empty()) else { return Ok(false) };
    found.gap();
    found.part(
        squares(pairs, place.label.role != Role::Blocked),
        if place.is_field { Waits::PastGaps } else { Waits::UntilGap },
    );
    found.gap();
    Ok(true)
}

/// The square in `{"row": 0, "col": 1}` or `Queen(x=1, y=0)`.
fn record(value: &Value) -> Option<[u32; 2]> {
    let field = |names: &[&str]| {
        let is_named =
            |item: &&Item| item.key.as_ref().is_some_and(|key| key.indices.is_empty() && names.contains(&&*key.name));
        value.items().iter().take(3).find(is_named)?.value.number()
    };
    let square = [field(ROWS).or_else(|| field(&["y"]))?, field(COLUMNS).or_else(|| field(&["x"]))?];
    (value.items().len() <= 3).then_some(square)
}

/// Adds pairs in the order that a header gives, as what their label says that they are.
pub(super) fn add(pairs: impl IntoIterator<Item = ([u32; 2], usize)>, label: Label, found: &mut Found) {
    let role = label.or(found.stated.title).role;
    let mut part = squares(pairs, role != Role::Blocked);
    turn_as_headed(&mut part, found);
    found.part(
        part,
        if found.stated.header.is_some() || matches!(role, Role::Blocked | Role::Queens | Role::Given) {
            Waits::PastGaps
        } else {
            Waits::UntilGap
        },
    );
}

pub(super) fn turn_as_headed(part: &mut Squares, found: &mut Found) {
    if let Some(header) = found.stated.header.filter(|header| header.is_column_first) {
        part.given.iter_mut().for_each(|given| given.at.reverse());
        found.notes.add(Guess::ColumnFirst, header.line);
    }
}

pub(super) fn squares(pairs: impl IntoIterator<Item = ([u32; 2], usize)>, are_queens: bool) -> Squares {
    let mut squares = Squares::default();
    pairs.into_iter().for_each(|(at, line)| squares.add(at, Counting::Unknown, are_queens, line));
    squares.line = squares.given.first().map_or(0, |first| first.line);
    squares
}
