//! The routes that run long jobs. Each answers with a line of JSON at a time, and stops when nobody reads.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use queenside::{Control, Error, Growth, Options};
use queenside_pictures::{Panel, chart};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::json;
use crate::queries::Size;
use crate::work::{Body, Leash, Refusal, Work};

const JOB_TIME: Duration = Duration::from_secs(3600);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);
const GROWTH_BUDGET: Duration = Duration::from_secs(2);

/// Streams the lines that `job` sends and, between them, those that `idle` makes.
async fn stream(
    work: &Work,
    job: impl FnOnce(&Options, &dyn Fn(Value)) -> queenside::Result<()> + Send + 'static,
    idle: impl Fn(&Control) -> Option<Value> + Copy + Send + 'static,
) -> Result<Response, Refusal> {
    let (turn, leash, (sender, lines)) =
        (work.job_turn().await?, Leash(Control::with_time_limit(JOB_TIME)), mpsc::unbounded_channel());
    let options = Options::new().control(&leash.0);
    tokio::task::spawn_blocking(move || {
        let (_turn, send) = (turn, |line| drop(sender.send(line)));
        match job(&options, &send) {
            Ok(()) => {}
            Err(Error::TimedOut) => {
                send(json!({"error": "the page stops a job after an hour; use queens count --ledger for longer ones"}))
            }
            Err(error) => send(json!({"error": error.to_string()})),
        }
    });
    let text = futures_util::stream::unfold((lines, leash), move |(mut lines, leash)| async move {
        loop {
            let line = match tokio::time::timeout(PROGRESS_EVERY, lines.recv()).await {
                Ok(line) => Some(line?),
                Err(_) => idle(&leash.0),
            };
            if let Some(line) = line {
                return Some((Ok::<_, Infallible>(format!("{line}\n")), (lines, leash)));
            }
        }
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], axum::body::Body::from_stream(text)).into_response())
}

#[derive(Deserialize)]
pub struct Count {
    n: Size,
    #[serde(default)]
    unique: bool,
}

pub async fn count(
    State(work): State<Arc<Work>>,
    Body(Count { n: Size(n), unique }): Body<Count>,
) -> Result<Response, Refusal> {
    let began = Instant::now();
    let job = move |options: &Options, send: &dyn Fn(Value)| {
        let mut line = match unique {
            true => json::classes(n, queenside::count_unique(n, options)?),
            false => json::count(n, queenside::count_with(n, options)?),
        };
        line["seconds"] = began.elapsed().as_secs_f64().into();
        send(line);
        Ok(())
    };
    let progress = move |control: &Control| {
        let left = control.time_left().map(|left| left.as_secs_f64());
        Some(json!({"progress": control.progress(), "seconds": began.elapsed().as_secs_f64(), "seconds_left": left}))
    };
    stream(&work, job, progress).await
}

#[derive(Deserialize)]
pub struct Sizes {
    from: Size,
    to: Size,
}

pub async fn growth(State(work): State<Arc<Work>>, Body(Sizes { from, to }): Body<Sizes>) -> Result<Response, Refusal> {
    if from.0 > to.0 {
        return Err(Refusal::bad("a range of sizes goes upwards"));
    }
    let job = move |options: &Options, send: &dyn Fn(Value)| {
        let (mut growth, mut sizes) = (Growth::new(GROWTH_BUDGET, options), Vec::new());
        for n in from.0..=to.0 {
            let size = growth.measure(n)?;
            let row = json::growth(&size, sizes.last());
            sizes.push(size);
            send(json!({"size": row, "charts": [chart(&sizes, &[Panel::Counts])?, chart(&sizes, &[Panel::Seconds])?]}));
        }
        Ok(())
    };
    stream(&work, job, |_| None).await
}
