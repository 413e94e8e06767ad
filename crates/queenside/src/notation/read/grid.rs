//! Rows of squares, with their rules, labels and margins taken off.

use super::Marks;
use super::row::{BLANK, BLOCKED, DASH, DOT, HUGE, MARK, QUEEN, Row, Token, is_ruler};
use super::sink::Sink;
use crate::error::malformed;
use crate::{Board, Result, Square};

/// The filler of a line that may be a rule or a gap, and not a row.
fn filler(row: &Row) -> Option<Token> {
    let mut filled = row.tokens.iter().copied().filter(|&token| token != BLANK);
    let first = filled.next().unwrap_or(BLANK);
    (first >= DASH && filled.all(|token| token == first)).then_some(first)
}

fn is_label_line(row: &Row) -> bool {
    is_ruler(&row.tokens) && row.tokens.iter().any(|token| (2..HUGE).contains(token))
}

/// Whether the last grid lacks rows for certain.
pub(super) fn is_unfinished(rows: &[Row]) -> bool {
    let rows: Vec<&Row> = rows.iter().filter(|row| !is_label_line(row)).collect();
    rows.last().is_some_and(|last| filler(last).is_none() && rows.len() + 2 < last.tokens.len())
}

/// Whether rows of numbers are a matrix of 0 and 1 with a number at the start of each row.
pub(super) fn is_labelled_matrix(rows: &[Row]) -> bool {
    let rows: Vec<&[Token]> = rows.iter().filter(|row| !is_label_line(row)).map(|row| &row.tokens[..]).collect();
    let n = rows.len();
    let is_row = |row: &&[Token]| (n + 1..=n + 2).contains(&row.len()) && row[1..=n].iter().all(|&token| token <= 1);
    n >= 3 && rows.iter().all(is_row) && rows.windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) == 1)
}

pub(super) fn read(mut rows: Vec<Row>, sink: &mut Sink) -> Result<()> {
    if rows.iter().any(|row| row.tokens.iter().any(|&token| (QUEEN..BLANK).contains(&token))) {
        rows.retain(|row| !is_ruler(&row.tokens));
    }
    rows.retain(|row| !is_label_line(row));
    drop_rules(&mut rows);
    if rows.is_empty() {
        return Ok(());
    }
    drop_margins(&mut rows);
    drop_labels(&mut rows);
    let n = width(&rows)?;
    if n == 1 && sink.last_size > 1 {
        malformed!(rows[0].line, "this grid has one square, after a larger board; is the file cut short?");
    }
    if !rows.len().is_multiple_of(n) {
        // Lines that could have been rows were rules or gaps after all.
        let sure = rows.iter().filter(|row| filler(row).is_none()).count();
        if sure > 0 && sure % n == 0 {
            rows.retain(|row| filler(row).is_none());
        } else if rows.len() > n && filler(&rows[0]).is_none() && rows[n..].iter().all(|row| filler(row).is_some()) {
            rows.truncate(n);
        }
    }
    for rows in rows.chunks(n) {
        if rows.len() < n {
            let (found, line) = (rows.len(), rows[rows.len() - 1].line);
            malformed!(line, "the grid ends after {found} of its {n} rows; a board is square");
        }
        let board = board(rows, sink)?;
        sink.board(board, rows[0].line)?;
    }
    Ok(())
}

fn drop_rules(rows: &mut Vec<Row>) {
    // A line of stars or hashes is a rule if it does not fit the grid.
    let is_solid = |row: &Row| [MARK, BLOCKED].iter().any(|symbol| row.tokens.iter().all(|token| token == symbol));
    match rows.iter().find(|row| !is_solid(row) && filler(row).is_none()).map(|row| row.tokens.len()) {
        Some(width) => rows.retain(|row| !is_solid(row) || row.tokens.len() <= width),
        None if rows.len() == 1 && rows[0].tokens.len() > 2 => rows.clear(),
        None => {}
    }
    let sure = || rows.iter().filter(|row| filler(row).is_none());
    let Some(width) = sure().next().map(|row| row.tokens.len()) else {
        // An empty board, if it is square.
        let n = rows.len();
        if n < 2 || rows.iter().any(|row| row.tokens.len() != n) {
            rows.clear();
        }
        return;
    };
    let in_use = Vec::from_iter((DASH..=BLANK).filter(|token| sure().any(|row| row.tokens.contains(token))));
    let has_dots = sure().any(|row| row.tokens.contains(&DOT) || row.tokens.contains(&0));
    rows.retain(|row| {
        filler(row).is_none_or(|filler| !has_dots && in_use.contains(&filler) && row.tokens.len() == width)
    });
}

/// Drops the empty columns that a spreadsheet or an indent leaves beside a grid.
fn drop_margins(rows: &mut [Row]) {
    let has_dots = rows.iter().any(|row| row.tokens.iter().any(|&token| (DOT..BLANK).contains(&token)));
    let spare = if has_dots { usize::MAX } else { rows[0].tokens.len().saturating_sub(rows.len()) };
    let is_blank = |token: &&Token| **token == BLANK;
    let right = rows.iter().map(|row| row.tokens.iter().rev().take_while(is_blank).count()).fold(spare, usize::min);
    let left = rows.iter().map(|row| row.tokens.iter().take_while(is_blank).count()).fold(spare - right, usize::min);
    // Beside empty cells, a margin on both sides could as well be a part of the board.
    let is_clear = has_dots || left == 0 || right == 0;
    let looks_cut_short = !has_dots && right + left < spare;
    if is_clear && !looks_cut_short {
        for row in rows {
            row.tokens.truncate(row.tokens.len() - right);
            row.tokens.drain(..left.min(row.tokens.len()));
        }
    }
}

fn drop_labels(rows: &mut [Row]) {
    for at_end in [false, true] {
        let label = |row: &Row| {
            if at_end { row.tokens.last() } else { row.tokens.first() }.copied().filter(|&token| token < HUGE)
        };
        let Some(labels) = rows.iter().map(label).collect::<Option<Vec<Token>>>() else { continue };
        let stand_out =
            rows.len() < rows[0].tokens.len() && rows[0].tokens.iter().any(|&token| (QUEEN..BLANK).contains(&token));
        let counts = labels.windows(2).take(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
        if counts && (stand_out || labels.iter().any(|&label| label > 1)) {
            for row in rows.iter_mut() {
                row.tokens.remove(if at_end { row.tokens.len() - 1 } else { 0 });
            }
        }
    }
}

fn width(rows: &[Row]) -> Result<usize> {
    let is_square = rows.iter().any(|row| row.tokens.len() == rows.len());
    let n = if is_square { rows.len() } else { rows[0].tokens.len().max(1) };
    match rows.iter().find(|row| row.tokens.len() != n) {
        Some(row) => malformed!(row.line, "this row has {} squares, but the grid is {n} wide", row.tokens.len()),
        None => Ok(n),
    }
}

fn board(rows: &[Row], sink: &mut Sink) -> Result<Board> {
    let (mut queens, mut blocked, mut marks, mut has_empty) = (Vec::new(), Vec::new(), Vec::new(), false);
    for (index, row) in (0..).zip(rows) {
        for (column, &token) in (0..).zip(&row.tokens) {
            match token {
                1 | QUEEN => queens.push(Square::new(index, column)),
                BLOCKED => blocked.push(Square::new(index, column)),
                MARK => marks.push(Square::new(index, column)),
                0 | DOT.. => has_empty = true,
                _ => malformed!(row.line, "square {} of this row is a number; in a grid only 0 and 1 are", column + 1),
            }
        }
    }
    let reading = match sink.settings.marks {
        Some(reading) => reading,
        None if marks.is_empty() || (!queens.is_empty() && !has_empty) => Marks::Empty,
        None if !queens.is_empty() => Marks::Blocked,
        None => {
            let as_queens = sink.settings.expects_solutions;
            let (reading, name) =
                if as_queens { (Marks::Queens, "queens") } else { (Marks::Blocked, "blocked squares") };
            sink.note(format!("a grid has marks but no queen, so they were read as {name}; --marks settles it"));
            reading
        }
    };
    match reading {
        Marks::Queens => queens.append(&mut marks),
        Marks::Blocked => blocked.append(&mut marks),
        Marks::Empty => {}
    }
    Board::new(rows.len())?.with_queens(queens)?.with_blocked(blocked)
}
