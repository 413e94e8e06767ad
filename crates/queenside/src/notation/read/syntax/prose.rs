//! Lines that are no data. They part boards and give clues, and none that could be a board goes unreported.

use super::{clues, traces};
use crate::notation::read::fault::{fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Line;
use crate::notation::read::lex::text::{Text, tokenised};
use crate::notation::read::lex::token::Token;
use crate::notation::read::note::Guess;

/// Takes the line, whatever it is.
pub(crate) fn read(text: &mut Text, found: &mut Found) {
    let line = text.rest();
    let is_label = line.tokens.last() == Some(&Token::Link) || line.is(line.len().saturating_sub(1), &["be"]);
    let is_parameter = found.stated.is_essence && "letting".starts_with(line.word(0)) && !line.is_empty();
    let has_value =
        is_parameter && is_label && text.peek(1).is_some_and(|next| matches!(next.get(0), Some(Token::Open(_))));
    let line = text.rest();
    let is_fragment = !is_parameter && traces::is_fragment(line, found) && !traces::holds_run(line);
    let heading = if line.line.has_links { line.split_label().0 } else { line };
    let label =
        if is_label || line.find(Token::is_whole).is_none() { Label::of(heading.text()) } else { Label::default() };
    found.title(if is_label || label.role == Role::Blocked { label } else { Label::default() });
    found.stated.is_next_answer |=
        clues::answer(line).zip(found.stated.answer).is_some_and(|(next, last)| next != last);
    found.stated.size.take_if(|n| found.last_size == *n && clues::leaves_size(line, *n));
    clues::read_label(line, found);
    let is_other_scalar = line.len() > 3 && !is_label && !line.line.has_brackets && !line.is(1, &["n"]);
    if (is_parameter && is_other_scalar) || is_fragment {
        found.skipped(line.number());
    } else if is_parameter && !has_value {
        let text = quoted(line.text());
        found.fault(fault!(line.number(), CutShort, "{text} is not a whole parameter; is the file cut short?"));
    } else if ["--- Solution ", "--- Board "].iter().any(|title| line.text().starts_with(title)) {
        found.stated.promise = Some(line.number());
    }
    text.skip(1);
}

/// A comment may be a header, as NumPy writes one, or a board that is switched off.
pub(crate) fn read_comment(line: &Line, found: &mut Found) {
    let comment = tokenised(line.comment(), line.number);
    if comment.span().len() <= 8 {
        clues::read_header(comment.span(), found);
    }
    if traces::is_in_comment(comment.span()) {
        found.notes.add(Guess::Skipped, line.number);
    }
}
