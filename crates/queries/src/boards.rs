//! The queries about one board.

use queenside::{Board, Error, Hint, MAX_COUNT_SIZE, Note, Options, Reader, Result, Square, Writer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json::{pair, pairs};
use crate::request::{Size, in_time};

#[derive(Deserialize)]
pub struct Puzzle {
    n: Size,
    #[serde(default)]
    queens: Vec<[u32; 2]>,
    #[serde(default)]
    blocked: Vec<[u32; 2]>,
    #[serde(default)]
    unique: bool,
    format: Option<String>,
}

impl Puzzle {
    fn board(&self) -> Result<Board> {
        let squares = |pairs: &[[u32; 2]]| Vec::from_iter(pairs.iter().map(|&[row, column]| Square::new(row, column)));
        Board::new(self.n.0)?.with_queens(squares(&self.queens))?.with_blocked(squares(&self.blocked))
    }
}

pub fn check(puzzle: Puzzle) -> Result<Value> {
    let (board, n) = (puzzle.board()?, puzzle.n.0 as u32);
    let (verdict, squares) = (board.check(), (0..n * n).map(|index| Square::new(index / n, index % n)));
    let (occupied, attacked): (Vec<_>, Vec<_>) =
        squares.filter(|&square| board.is_attacked(square)).partition(|square| board.queens().contains(square));
    Ok(json!({
        "sentence": verdict.to_string(), "solution": verdict.is_solution(), "peaceful": verdict.is_peaceful(),
        "attacked": pairs(&attacked), "at_fault": pairs(&[occupied, verdict.on_blocked].concat()),
        "attacks": Vec::from_iter(board.attacks().map(|attack| pairs(&attack.queens))),
    }))
}

pub fn solve(puzzle: Puzzle, options: &Options) -> Result<Value> {
    let found = in_time(queenside::solve(&puzzle.board()?, options))?;
    Ok(json!({"completable": found.as_ref().map(Option::is_some), "solution": found.flatten()}))
}

pub fn hint(puzzle: Puzzle, options: &Options) -> Result<Value> {
    let (action, square) = match in_time(queenside::hint(&puzzle.board()?, options))? {
        Some(Hint::Place(square)) => ("place", Some(square)),
        Some(Hint::Remove(square)) => ("remove", Some(square)),
        Some(Hint::Solved) => ("solved", None),
        Some(Hint::Impossible) => ("impossible", None),
        None => ("unknown", None),
    };
    Ok(json!({"action": action, "square": square.map(pair)}))
}

pub fn completions(puzzle: Puzzle, options: &Options) -> Result<Value> {
    let board = puzzle.board()?;
    let count = match puzzle.unique {
        true if !board.is_empty() => Err(Error::Invalid("unique needs an empty board".into())),
        true => queenside::count_unique(board.size(), options).map(|classes| classes.unique()),
        false => queenside::count_completions(&board, options),
    };
    Ok(json!({"count": in_time(count)?.map(|count| count.to_string())}))
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

/// Text that holds no board is an answer too, and no fault of the request.
pub fn read(Text { text }: Text) -> Value {
    let mut entries = Reader::new().entries(text.as_bytes());
    let first = entries.next().map(|entry| Ok::<_, Error>(entry?.board?));
    let second = entries.next().map(|entry| Ok::<_, Error>(entry?.board?));
    let mut notes = Vec::from_iter(entries.notes().iter().map(Note::to_string));
    let (board, notes) = match (first, second) {
        (Some(Err(error)), _) | (_, Some(Err(error))) => (None, vec![error.to_string()]),
        (Some(Ok(board)), _) if Size::of(board.size()).is_err() => {
            (None, vec![format!("the board has size {}, but the page takes 1 to {MAX_COUNT_SIZE}", board.size())])
        }
        (Some(Ok(board)), Some(_)) => {
            (Some(board), vec!["the text holds several boards, and this is the first".into()])
        }
        (Some(Ok(board)), None) => (Some(board), notes),
        (None, _) => {
            notes.insert(0, "the text holds no board in a form that we read".into());
            (None, notes)
        }
    };
    let board = board
        .map(|board| json!({"n": board.size(), "queens": pairs(board.queens()), "blocked": pairs(board.blocked())}));
    json!({"board": board, "notes": notes})
}

/// The media type, and the file.
pub fn write(puzzle: Puzzle) -> Result<(&'static str, Vec<u8>)> {
    let (board, format) = (puzzle.board()?, puzzle.format.as_deref().unwrap_or("board"));
    let kind = match format {
        "png" => "image/png",
        "svg" => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let write = |mut writer: Writer<_>| writer.write_board(&board).and_then(|()| writer.finish());
    Ok((kind, queenside_pictures::written(format, write)?))
}

#[derive(Deserialize)]
pub struct Solution {
    solution: Vec<u32>,
}

pub fn images(Solution { solution }: Solution) -> Result<Value> {
    Size::of(solution.len())?;
    let images = queenside::images(&solution)?;
    let describe = |(index, (name, solution)): (usize, &(&str, Vec<u32>))| {
        let same_as = images[..index].iter().find(|earlier| earlier.1 == *solution).map(|earlier| earlier.0);
        json!({"name": name, "solution": solution, "same_as": same_as})
    };
    Ok(json!({"images": Vec::from_iter(images.iter().enumerate().map(describe))}))
}
