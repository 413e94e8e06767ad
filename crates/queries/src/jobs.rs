//! The long jobs, which answer with a line of JSON at a time.

use std::time::Duration;

use queenside::{Error, Growth, Options, Result};
use queenside_pictures::{Panel, chart};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::json;
use crate::request::{Size, parse};

const GROWTH_BUDGET: Duration = Duration::from_secs(2);

/// A long job whose request has been checked.
pub struct Job(Task);

enum Task {
    Count(Count),
    Growth(Sizes),
}

#[derive(Deserialize)]
struct Count {
    n: Size,
    #[serde(default)]
    unique: bool,
}

#[derive(Deserialize)]
struct Sizes {
    from: Size,
    to: Size,
}

impl Job {
    /// The names that [`Job::new`] takes.
    pub const NAMES: [&str; 2] = ["count", "growth"];

    /// # Errors
    /// If there is no such job, or the body does not fit it.
    pub fn new(name: &str, body: Value) -> Result<Self> {
        Ok(Self(match name {
            "count" => Task::Count(parse(body)?),
            "growth" => match parse(body)? {
                Sizes { from, to } if from.0 > to.0 => {
                    return Err(Error::Invalid("a range of sizes goes upwards".into()));
                }
                sizes => Task::Growth(sizes),
            },
            _ => return Err(Error::Invalid(format!("there is no job {name:?}"))),
        }))
    }

    /// Whether it is one count, whose progress and time are worth telling.
    pub fn is_count(&self) -> bool {
        matches!(self.0, Task::Count(_))
    }

    /// Hands each line to `send`.
    ///
    /// # Errors
    /// If the job is stopped.
    pub fn run(self, options: &Options, mut send: impl FnMut(Value)) -> Result<()> {
        match self.0 {
            Task::Count(Count { n: Size(n), unique: true }) => {
                send(json::classes(n, queenside::count_unique(n, options)?))
            }
            Task::Count(Count { n: Size(n), .. }) => send(json::count(n, queenside::count_with(n, options)?)),
            Task::Growth(Sizes { from, to }) => {
                let (mut growth, mut sizes) = (Growth::new(GROWTH_BUDGET, options), Vec::new());
                for n in from.0..=to.0 {
                    let size = growth.measure(n)?;
                    let row = json::growth(&size, sizes.last());
                    sizes.push(size);
                    let charts = [chart(&sizes, &[Panel::Counts])?, chart(&sizes, &[Panel::Seconds])?];
                    send(json!({"size": row, "charts": charts}));
                }
            }
        }
        Ok(())
    }
}
