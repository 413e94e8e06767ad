//! The column of each row: `1 3 0 2`, `[2, 4, 1, 3]`. It comes last, and takes any rows that are left.

use super::{Form, Step};
use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::row::Row;
use crate::notation::read::settle::{Guise, List};
use crate::notation::read::syntax::cells;
use crate::notation::read::table::Table;

pub(super) const FORM: Form = Form { lines: Some(read_header), rows: Some(read), ..Form::named("list") };

fn read(table: &mut Table, found: &mut Found) -> Step {
    if table.is_drawn {
        return Ok(false);
    }
    table.rows.drain(..).for_each(|row| found.list(List::new(row), Guise::Written));
    Ok(true)
}

/// A table of pandas has a ruler above it, which tells the size, and a number before each list.
fn read_header(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest();
    let has_corner = line.line.text().starts_with([' ', '\t', ',', ';']);
    if !has_corner
        || !line.line.is_bare()
        || line.tokens.iter().find(|token| !token.is_separator()).is_none_or(|first| !first.is_whole())
    {
        return Ok(false);
    }
    let row = |span: Span| Row::new(cells::read(span, None).unwrap_or_default(), 0);
    let ruler = row(line);
    let Some(next) = text.peek(1).filter(|_| ruler.is_label_line()).map(row) else { return Ok(false) };
    if next.len() != ruler.len() + 1 || !next.cells[0].is_bit() || !found.table.is_surely_list(&next) {
        return Ok(false);
    }
    found.end_table();
    found.stated.passing_size = Some((ruler.len(), false));
    text.skip(1);
    Ok(true)
}
