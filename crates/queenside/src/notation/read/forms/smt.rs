//! A model in SMT-LIB, as Z3 prints it: `((define-fun q1 () Int 2) ...)`, or `((q1 2) ...)` for `get-value`.

use super::assignments::{self, Assignment};
use super::{Form, Step};
use crate::notation::read::found::Found;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::row::Cell;
use crate::notation::read::syntax::key::Key;
use crate::notation::read::syntax::parser::Parser;
use crate::notation::read::syntax::value::{Item, Value};

pub(super) const FORM: Form = Form { lines: Some(read), ..Form::named("smt") };

const OPEN: Token = Token::Open(Bracket::Round);

fn read(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest();
    let is_model = match line.tokens {
        [OPEN, OPEN, name, value, Token::Close(_), ..] => {
            name.is_name() && (Cell::of(*value).is_some_and(Cell::is_entry) || bit_vector(line.word(3)).is_some())
        }
        [OPEN, OPEN, ..] => line.is(2, &["define-fun"]),
        [OPEN, Token::Word, ..] => line.is(1, &["model"]) && line.get(2).is_none_or(|next| next == OPEN),
        [OPEN] => text.peek(1).is_some_and(|next| next.is(1, &["define-fun"])),
        _ => false,
    };
    if !is_model {
        return Ok(false);
    }
    let (number, mut parser) = (text.rest().number(), Parser::new(text, 0));
    let model = parser.value(0);
    if model.is_ok() {
        parser.take();
    }
    text.skip(1);
    let all = model?.iter().flat_map(Value::items).filter_map(assignment).collect();
    if !assignments::add_board(all, false, found)? {
        found.skipped(number);
    }
    Ok(true)
}

fn assignment(item: &Item) -> Option<Assignment> {
    let (name, value) = match item.value.items() {
        [name, value] | [_, name, _, _, value] => (name.value.word()?, &value.value),
        _ => return None,
    };
    let value = value.cell().or_else(|| bit_vector(value.word()?)).unwrap_or(Cell::Unknown);
    Some(Assignment { key: Key::of(name), value, line: item.line }).filter(|one| !one.key.indices.is_empty())
}

fn bit_vector(word: &str) -> Option<Cell> {
    let (digits, radix) =
        word.strip_prefix("#x").map(|digits| (digits, 16)).or(word.strip_prefix("#b").map(|digits| (digits, 2)))?;
    u32::from_str_radix(digits, radix).ok().map(Cell::Number)
}
