//! Brackets with named fields: a JSON object, a Python dict or the repr of an object. Its size is its own.

use super::sizes::{DIAGONALS, SIZES, state_diagonals};
use super::value::{Group, Item, Place, Value};
use super::walk;
use crate::notation::read::fault::fault;
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::token::Bracket;
use crate::notation::read::row::is_permutation;
use crate::notation::read::squares::{Squares, checked_size};

const TOTALS: &[&str] = &["total", "count", "solutions", "total_solutions", "num_solutions", "solution_count"];

fn name(item: &Item) -> &str {
    item.key.as_ref().map_or("", |key| &key.name)
}

/// Whether a field is named as a board or a part of one.
fn is_known(item: &Item) -> bool {
    item.value.cell().is_none() && !matches!(Label::of(name(item)).role, Role::Other | Role::None)
}

/// Reads the record, and says whether it held data.
pub(super) fn read(Group { name: class, bracket, line, items }: Group, found: &mut Found) -> bool {
    // As in our own `Board(8, queens=[...])`.
    let is_board = class.eq_ignore_ascii_case("board");
    let is_size =
        |item: &&Item| item.key.as_ref().map_or(is_board, |key| SIZES.contains(&&*key.name) && key.indices.is_empty());
    let size = items.iter().filter(|item| !item.value.is_compound()).find(is_size).map(|item| {
        checked_size(item.value.number().or_else(|| item.value.word()?.parse().ok()).unwrap_or(u32::MAX), item.line)
    });
    let totals = items.iter().filter(|item| TOTALS.contains(&name(item)));
    let total = totals.filter_map(|item| Some((item.value.number()?, item.line))).next();
    let has_known = items.iter().any(|item| is_known(item) && item.value.is_compound());
    let with_role = |role: Role| items.iter().filter(move |item| is_known(item) && Label::of(name(item)).role == role);
    let has_answers = with_role(Role::Answer).next().is_some();
    let has_blocks = with_role(Role::Blocked).chain(with_role(Role::Diagonals)).any(|item| item.value.has_cells());
    let may_be_empty_board =
        size.is_some() && (bracket == Bracket::Curly || is_board) && total.is_none() && !has_answers;
    if let Some((total, line)) = total.filter(|total| total.0 < u32::MAX) {
        found.context.base.answers.state_total(total.into(), line);
    }
    if !may_be_empty_board && !items.iter().any(|item| is_known(item) || item.value.is_compound()) {
        return false;
    }
    found.end_statements();
    let (outer, before) = (found.stated.size, found.drafts);
    match size.transpose() {
        Ok(size) => found.stated.size = size.or(outer),
        Err(fault) => {
            found.fault(fault);
            return true;
        }
    }
    if has_blocks && items.iter().any(|item| is_known(item) && matches!(&item.value, Value::Row(row) if row.len() > 2))
    {
        found.fault(fault!(line, Ambiguous, "beside blocked squares, give the queens as [row, column] pairs"));
    } else {
        // MiniZinc's stream has its output once by section, and once more as a whole.
        let has_sections = items.len() > 1;
        let fields = items.into_iter().filter(|item| !(has_sections && name(item) == "raw"));
        fields.for_each(|item| read_field(item, has_known, found));
    }
    found.end_statements();
    if found.drafts == before && may_be_empty_board {
        found.squares(Squares::new(line));
    }
    found.stated.size = outer;
    found.drafts > before
}

fn read_field(item: Item, has_known: bool, found: &mut Found) {
    let label = Label::of(name(&item));
    let is_wanted = match &item.value {
        Value::Cell(cell) => {
            if let Some(count) = cell.number().filter(|_| name(&item) == DIAGONALS) {
                state_diagonals(count, item.line, found);
            }
            false
        }
        _ if is_known(&item) => true,
        Value::Word(_) => false,
        _ if has_known => false,
        Value::Row(row) => label.is_none() || is_permutation(&row.cells) || found.size() == Some(row.len()),
        Value::Group(_) | Value::Pairs(_) => true,
    };
    if is_wanted {
        walk::read(item.value, Place { label, line: item.line, is_field: true }, label, found);
        found.end_table();
    } else if item.value.has_cells() {
        found.skipped(item.line);
    }
}
