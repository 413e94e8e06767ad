//! The routes that answer within seconds.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use queenside::{Board, Hint, MAX_COUNT_SIZE, Method, Note, Reader, Square, Step, Walkthrough, Writer};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json::{self, pair, pairs};
use crate::work::{Body, Refusal, Work};

const MOST_STEPS: usize = 2000;
const MOST_SOLUTIONS: usize = 200;

type Answer = Result<Json<Value>, Refusal>;
type Shared = State<Arc<Work>>;

/// The side of a board that the page can show.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Size(pub usize);

impl TryFrom<Value> for Size {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let size = value.as_u64().filter(|size| (1..=MAX_COUNT_SIZE as u64).contains(size));
        size.map(|size| Self(size as usize))
            .ok_or_else(|| format!("a size is a whole number from 1 to {MAX_COUNT_SIZE}"))
    }
}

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
    fn board(&self) -> queenside::Result<Board> {
        let squares = |pairs: &[[u32; 2]]| Vec::from_iter(pairs.iter().map(|&[row, column]| Square::new(row, column)));
        Board::new(self.n.0)?.with_queens(squares(&self.queens))?.with_blocked(squares(&self.blocked))
    }
}

pub async fn check(Body(puzzle): Body<Puzzle>) -> Answer {
    let (board, n) = (puzzle.board()?, puzzle.n.0 as u32);
    let (verdict, squares) = (board.check(), (0..n * n).map(|index| Square::new(index / n, index % n)));
    let (occupied, attacked): (Vec<_>, Vec<_>) =
        squares.filter(|&square| board.is_attacked(square)).partition(|square| board.queens().contains(square));
    Ok(Json(json!({
        "sentence": verdict.to_string(), "solution": verdict.is_solution(), "peaceful": verdict.is_peaceful(),
        "attacked": pairs(&attacked), "at_fault": pairs(&[occupied, verdict.on_blocked].concat()),
        "attacks": Vec::from_iter(board.attacks().map(|attack| pairs(&attack.queens))),
    })))
}

pub async fn solve(State(work): Shared, Body(puzzle): Body<Puzzle>) -> Answer {
    let found = work.query(move |options, _| queenside::solve(&puzzle.board()?, options)).await?;
    Ok(Json(json!({"completable": found.as_ref().map(Option::is_some), "solution": found.flatten()})))
}

pub async fn hint(State(work): Shared, Body(puzzle): Body<Puzzle>) -> Answer {
    let (action, square) = match work.query(move |options, _| queenside::hint(&puzzle.board()?, options)).await? {
        Some(Hint::Place(square)) => ("place", Some(square)),
        Some(Hint::Remove(square)) => ("remove", Some(square)),
        Some(Hint::Solved) => ("solved", None),
        Some(Hint::Impossible) => ("impossible", None),
        None => ("unknown", None),
    };
    Ok(Json(json!({"action": action, "square": square.map(pair)})))
}

pub async fn completions(State(work): Shared, Body(puzzle): Body<Puzzle>) -> Answer {
    let (board, unique) = (puzzle.board()?, puzzle.unique);
    if unique && !board.is_empty() {
        return Err(Refusal::bad("unique needs an empty board"));
    }
    let count = work.query(move |options, _| match unique {
        true => Ok(queenside::count_unique(board.size(), options)?.unique()),
        false => queenside::count_completions(&board, options),
    });
    Ok(Json(json!({"count": count.await?.map(|count| count.to_string())})))
}

#[derive(Deserialize)]
pub struct Text {
    text: String,
}

/// Text that holds no board is an answer too, and no fault of the request.
pub async fn read(State(work): Shared, Body(Text { text }): Body<Text>) -> Answer {
    let read = work.query(move |_, _| {
        let mut entries = Reader::new().entries(text.as_bytes());
        let first = entries.next().map(|entry| Ok::<_, queenside::Error>(entry?.board?));
        let second = entries.next().map(|entry| Ok::<_, queenside::Error>(entry?.board?));
        let mut notes = Vec::from_iter(entries.notes().iter().map(Note::to_string));
        Ok(match (first, second) {
            (Some(Err(error)), _) | (_, Some(Err(error))) => (None, vec![error.to_string()]),
            (Some(Ok(board)), _) if Size::try_from(json!(board.size())).is_err() => {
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
        })
    });
    let (board, notes) = read.await?.unwrap_or_default();
    let board = board
        .map(|board| json!({"n": board.size(), "queens": pairs(board.queens()), "blocked": pairs(board.blocked())}));
    Ok(Json(json!({"board": board, "notes": notes})))
}

pub async fn write(State(work): Shared, Body(puzzle): Body<Puzzle>) -> Result<impl IntoResponse, Refusal> {
    let format = puzzle.format.clone().unwrap_or("board".into());
    let kind = match format.as_str() {
        "png" => "image/png",
        "svg" => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let write = move |mut writer: Writer<_>| writer.write_board(&puzzle.board()?).and_then(|()| writer.finish());
    let bytes = work.query(move |_, _| queenside_pictures::written(&format, write)).await?;
    Ok(([(CONTENT_TYPE, kind)], bytes.unwrap_or_default()))
}

/// A stretch of a long sequence.
#[derive(Deserialize)]
pub struct Window {
    n: Size,
    #[serde(default)]
    from: u64,
    count: usize,
    #[serde(default)]
    unique: bool,
    #[serde(default)]
    solution: bool,
}

impl Window {
    fn at_most(self, most: usize) -> Result<Self, Refusal> {
        if (1..=most).contains(&self.count) {
            Ok(self)
        } else {
            Err(Refusal::bad(format!("count is from 1 to {most}")))
        }
    }
}

pub async fn trace(State(work): Shared, Body(window): Body<Window>) -> Answer {
    let Window { n, from, count, solution, .. } = window.at_most(MOST_STEPS)?;
    let steps = work.query(move |options, control| {
        let mut trace = Walkthrough::new(&Board::new(n.0)?, Method::Backtracking, 0, options)?;
        let is_early =
            |trace: &Walkthrough| trace.counters().steps < from || (solution && trace.step() != Step::Solution);
        while is_early(&trace) && trace.next().is_some() {
            control.check()?;
        }
        let first = json::step(&trace);
        Ok(Vec::from_iter(
            [first].into_iter().chain(std::iter::from_fn(|| trace.next().map(|_| json::step(&trace)))).take(count),
        ))
    });
    Ok(Json(json!({"steps": steps.await?.unwrap_or_default()})))
}

pub async fn solutions(State(work): Shared, Body(window): Body<Window>) -> Answer {
    let Window { n, from, count, unique, .. } = window.at_most(MOST_SOLUTIONS)?;
    let page = work.query(move |options, _| {
        let mut all = if unique {
            queenside::unique_solutions(n.0, options)?
        } else {
            queenside::completions(&Board::new(n.0)?, options)?
        };
        let (mut page, mut index) = (Vec::new(), 0);
        while let Some(solution) = all.try_next()? {
            if page.len() == count {
                return Ok((page, true));
            }
            page.extend((index >= from).then(|| solution.to_vec()));
            index += 1;
        }
        Ok((page, false))
    });
    let (page, more) = page.await?.unzip();
    Ok(Json(json!({"solutions": page.unwrap_or_default(), "more": more})))
}

#[derive(Deserialize)]
pub struct Solution {
    solution: Vec<u32>,
}

pub async fn images(Body(Solution { solution }): Body<Solution>) -> Answer {
    Size::try_from(json!(solution.len())).map_err(Refusal::bad)?;
    let images = queenside::images(&solution)?;
    let describe = |(index, (name, solution)): (usize, &(&str, Vec<u32>))| {
        let same_as = images[..index].iter().find(|earlier| earlier.1 == *solution).map(|earlier| earlier.0);
        json!({"name": name, "solution": solution, "same_as": same_as})
    };
    Ok(Json(json!({"images": Vec::from_iter(images.iter().enumerate().map(describe))})))
}
