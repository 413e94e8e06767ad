//! Reads the bracketed data of a line, and a long list of boards one board at a time.

use super::opening::Opening;
use super::parser::{Parser, mismatched, unclosed};
use super::value::Place;
use super::{cells, clues, sizes, traces, walk};
use crate::notation::read::found::Found;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};

#[derive(Default)]
pub(crate) struct Brackets {
    /// A list of boards that is under way. It is read a board at a time, since it may hold millions.
    open: Option<(Bracket, Place)>,
}

impl Brackets {
    /// Reads all the data in brackets from here to the end of its line, and says whether there was any.
    pub fn read(&mut self, text: &mut Text, found: &mut Found) -> bool {
        text.rest().line.has_brackets && !is_caption(text) && self.read_line(text, found, false)
    }

    /// Reads the next board of the list that is under way, if one is.
    pub fn read_on(&mut self, text: &mut Text, found: &mut Found) -> bool {
        let Some((bracket, place)) = self.open else { return false };
        let mut parser = Parser::new(text, 0);
        let next = parser.rest().map(|rest| (rest.tokens[0], rest.number(), rest.first == 0, rest.get(1)));
        parser.take();
        let fault = match next {
            Some((Token::Close(closer), ..)) if closer == bracket => None,
            Some((Token::Close(closer), line, ..)) => Some(mismatched(closer, line, bracket, place.line)),
            None => Some(unclosed(place.line)),
            // A line of another kind: the list was cut short before it.
            Some((Token::Word | Token::Number(_), _, true, second)) if !matches!(second, Some(Token::Open(_))) => {
                self.open = None;
                walk::end_list(found);
                found.fault(unclosed(place.line));
                return true;
            }
            Some(_) => match parser.item(1) {
                Ok(item) => {
                    parser.at += usize::from(item.is_none());
                    parser.take();
                    item.into_iter().for_each(|item| _ = walk::element(item, found));
                    return true;
                }
                Err(fault) => Some(fault),
            },
        };
        self.open = None;
        walk::end_list(found);
        match fault {
            Some(fault) => {
                found.fault(fault);
                text.skip(1);
            }
            None => {
                text.at += 1;
                self.read_line(text, found, true);
            }
        }
        true
    }

    fn read_line(&mut self, text: &mut Text, found: &mut Found, mut has_read: bool) -> bool {
        let mut from = 0;
        while let Some(opening) = Opening::find(text.rest(), from, has_read, found) {
            let Opening { start, place, .. } = opening;
            if let Some(bracket) = opening.list_of_boards(text) {
                clues::read_remains(text.rest().part(0..start), found);
                found.end_table();
                (text.at, self.open) = (text.at + start + 1, Some((bracket, place)));
                return true;
            }
            let parser = Parser::new(text, start);
            let mut parser = if opening.is_data { parser } else { parser.on_one_line() };
            let (value, ahead, end) = (parser.named_value(|| place.label, 0), parser.ahead, parser.at);
            // A very long value has already moved the text.
            let (has_moved, rest) = (text.rest().number() != place.line, text.rest());
            let spans_lines = ahead > 0 || has_moved;
            let value = match value {
                Ok(value) => value.filter(|value| spans_lines || opening.admits(value, rest.from(end))),
                Err(fault) if opening.must_close(rest) => {
                    found.fault(fault);
                    text.skip(1);
                    return true;
                }
                Err(_) => {
                    from = opening.bracket + 1;
                    continue;
                }
            };
            if !value.is_some_and(|value| walk::read(value, place, opening.label, found)) && !spans_lines {
                from = end;
                continue;
            } else if !has_moved {
                clues::read_remains(rest.part(0..start), found);
            }
            text.skip(ahead);
            text.at += end;
            text.at += text.rest().tokens.iter().take_while(|token| token.is_separator()).count();
            sizes::read(text, found);
            (from, has_read) = (0, true);
        }
        if has_read {
            let rest = text.rest();
            if traces::holds_run(rest) || matches!(rest.tokens, [Token::Number(_), Token::Comma | Token::Close(_), ..])
            {
                found.skipped(rest.number());
            }
            text.skip(1);
        }
        has_read
    }
}

/// Whether the line is such as `[1]`, and numbers the board below it.
fn is_caption(text: &mut Text) -> bool {
    matches!(text.rest().tokens, [Token::Open(_), Token::Number(_), Token::Close(_)]) && cells::has_data_at(text, 1)
}
