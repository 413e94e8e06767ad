//! The queries for a stretch of a long sequence: of steps, or of solutions.

use queenside::{Board, Control, Error, Method, Options, Result, Step, Walkthrough};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json;
use crate::request::{Size, in_time};

const MOST_STEPS: usize = 2000;
const MOST_SOLUTIONS: usize = 200;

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
    fn at_most(self, most: usize) -> Result<Self> {
        if (1..=most).contains(&self.count) {
            Ok(self)
        } else {
            Err(Error::Invalid(format!("count is from 1 to {most}")))
        }
    }
}

pub fn trace(window: Window, options: &Options, control: &Control) -> Result<Value> {
    let Window { n, from, count, solution, .. } = window.at_most(MOST_STEPS)?;
    let mut search = Walkthrough::new(&Board::new(n.0)?, Method::Backtracking, 0, options)?;
    let is_early =
        |search: &Walkthrough| search.counters().steps < from || (solution && search.step() != Step::Solution);
    while is_early(&search) && search.next().is_some() {
        if in_time(control.check())?.is_none() {
            return Ok(json!({"steps": []}));
        }
    }
    let first = json::step(&search);
    let later = std::iter::from_fn(|| search.next().map(|_| json::step(&search)));
    Ok(json!({"steps": Vec::from_iter([first].into_iter().chain(later).take(count))}))
}

pub fn solutions(window: Window, options: &Options) -> Result<Value> {
    let (page, more) = in_time(page(window.at_most(MOST_SOLUTIONS)?, options))?.unzip();
    Ok(json!({"solutions": page.unwrap_or_default(), "more": more}))
}

/// The solutions, and whether more follow.
fn page(Window { n, from, count, unique, .. }: Window, options: &Options) -> Result<(Vec<Vec<u32>>, bool)> {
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
}
