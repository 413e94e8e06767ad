//! The routes that run long jobs. Each answers with a line of JSON at a time, and stops when nobody reads.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use queenside::{Control, Error, Options};
use queenside_queries::Job;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::work::{Leash, Refusal, Work};

const JOB_TIME: Duration = Duration::from_secs(3600);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// Streams the job's lines, and for a count its progress until then.
pub async fn stream(work: &Work, job: Job) -> Result<Response, Refusal> {
    let (began, is_count) = (Instant::now(), job.is_count());
    let (turn, leash, (sender, lines)) =
        (work.job_turn().await?, Leash(Control::with_time_limit(JOB_TIME)), mpsc::unbounded_channel());
    let options = Options::new().control(&leash.0);
    tokio::task::spawn_blocking(move || {
        let (_turn, send) = (turn, |line| drop(sender.send(line)));
        let timed = |mut line: Value| {
            if is_count {
                line["seconds"] = began.elapsed().as_secs_f64().into();
            }
            send(line);
        };
        match job.run(&options, timed) {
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
                Err(_) => is_count.then(|| progress(&leash.0, began)),
            };
            if let Some(line) = line {
                return Some((Ok::<_, Infallible>(format!("{line}\n")), (lines, leash)));
            }
        }
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], axum::body::Body::from_stream(text)).into_response())
}

fn progress(control: &Control, began: Instant) -> Value {
    let left = control.time_left().map(|left| left.as_secs_f64());
    json!({"progress": control.progress(), "seconds": began.elapsed().as_secs_f64(), "seconds_left": left})
}
