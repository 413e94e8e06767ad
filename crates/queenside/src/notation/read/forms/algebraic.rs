//! The names of chess, such as `b4 d3 a2 c1` or `{'Qb4', 'Qd3'}`, perhaps with a size such as `(8x8)`.

use super::{Form, Step};
use crate::board::split_name;
use crate::notation::read::fault::{fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::{Text, tokenised};
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::squares::{Counting, Squares, checked_size};
use crate::notation::read::statements::Waits;
use crate::notation::read::syntax::cells::{has_data_at, split_heading};
use crate::notation::read::syntax::value::{Place, Value};
use crate::notation::read::syntax::{clues, sizes};

pub(super) const FORM: Form = Form { lines: Some(read_line), value: Some(read_list), ..Form::named("algebraic") };

fn read_line(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest();
    let (heading, data) = split_heading(line);
    if !line.line.has_brackets && (!line.line.has_words || data.find(|token| token == Token::Word).is_none()) {
        return Ok(false);
    }
    let (mut squares, mut strays) = (Squares::new(line.number()), Vec::new());
    gather(data, &mut squares, &mut strays);
    let (label, names) = (Label::of(heading.text()), squares.given.len());
    let least = match label.role {
        Role::Other => 4,
        Role::Answer => 2,
        _ => usize::from(squares.size.is_none()),
    };
    let is_spoilt = strays.len() == 1
        && names >= 3
        && data.find(|token| matches!(token, Token::Open(_) | Token::Close(_))).is_none();
    if names < least || !(strays.is_empty() || is_spoilt) || (is_header(&squares) && !found.insists()) {
        return Ok(false);
    }
    let stray = strays.first().map(|word| word.to_string());
    // A name above a board is its title.
    if line.len() == 1 && found.statements.waits().is_none() && has_data_at(text, 1) {
        return Ok(false);
    }
    clues::read_label(split_heading(text.rest()).0, found);
    let step = add(squares, stray.as_deref(), label.or(found.stated.title), found);
    text.skip(1);
    step
}

fn read_list(value: &Value, place: Place, found: &mut Found) -> Step {
    let items = value.items().iter().map(|item| Some((item.value.word().filter(|_| item.key.is_none())?, item.line)));
    let (mut squares, mut stray) = (Squares::new(place.line), None);
    for item in value.word().map(|word| Some((word, place.line))).into_iter().chain(items) {
        let Some((word, line)) = item.filter(|item| {
            item.0.starts_with(|first: char| first.is_alphabetic() || first > '~') || !squares.given.is_empty()
        }) else {
            return Ok(false);
        };
        let (text, mut strays, before) = (tokenised(word, line), Vec::new(), squares.given.len());
        gather(text.span(), &mut squares, &mut strays);
        // A string with several names is a board by itself.
        if (!strays.is_empty() && stray.replace(word).is_some())
            || (squares.given.len() > before + 1 && !value.items().is_empty() && value.items().len() > 1)
        {
            return Ok(false);
        }
    }
    let names = squares.given.len();
    if names == 0 || (stray.is_some() && names < 3) || is_header(&squares) {
        return Ok(false);
    }
    found.gap();
    add(squares, stray, place.label, found)?;
    found.gap();
    Ok(true)
}

/// Adds the names of a span, and puts aside its first few other words.
fn gather<'a>(mut span: Span<'a>, squares: &mut Squares, strays: &mut Vec<&'a str>) {
    while let Some(token) = span.get(0).filter(|_| strays.len() < 2) {
        let (word, line) = (span.word(0), span.number());
        let name = |word: &str| split_name(word.trim_end_matches('.')).filter(|name| name.1 > 0);
        let size = sizes::side(span.from(1))
            .filter(|_| token == Token::Open(Bracket::Round) && span.word(1).contains('x') && span.word(2) == ")");
        if let Some(size) = size.and_then(|size| checked_size(size.0, line).ok()) {
            squares.size = Some(size);
            span = span.from(2);
        } else if let Some((file, rank)) = name(word).or_else(|| name(word.strip_prefix(['Q', '♛', '♕'])?)) {
            squares.add([rank, file], Counting::Algebraic, true, line);
        } else if !token.is_separator() {
            strays.push(word);
        }
        span = span.from(1);
    }
}

/// Whether the names are such as `q1,q2,q3`.
fn is_header(squares: &Squares) -> bool {
    let given = &squares.given;
    given.len() >= 3
        && squares.size.is_none()
        && given.iter().zip(1..).all(|(name, rank)| name.at == [rank, given[0].at[1].max(2)])
}

fn add(mut squares: Squares, stray: Option<&str>, label: Label, found: &mut Found) -> Step {
    if let Some(word) = stray {
        return Err(fault!(squares.line, Unreadable, "{} is not the name of a square, such as b4", quoted(word)));
    }
    squares.given.iter_mut().for_each(|given| given.is_queen = label.role != Role::Blocked);
    match (label.role, squares.given.len(), squares.size) {
        (Role::Blocked | Role::Queens | Role::Given, _, None) => found.part(squares, Waits::PastGaps),
        (_, 1, None) => found.part(squares, Waits::UntilGap),
        _ => found.squares(squares),
    }
    Ok(true)
}
