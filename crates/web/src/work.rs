//! Runs work off the server's thread: a bounded amount, for a bounded time, and only while someone waits for it.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use queenside::{Control, Error, Options};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Queries have one thread each.
const MOST_QUERIES: usize = 4;
const QUERY_TIME: Duration = Duration::from_secs(3);

/// A job that has just been dropped needs a moment to stop.
const JOB_WAIT: Duration = Duration::from_secs(2);

/// An error, as `{"error": ...}`.
pub struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn bad(message: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, message.into())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::bad(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"error": self.1}))).into_response()
    }
}

/// A JSON body, whose faults are refused in our own form.
pub struct Body<T>(pub T);

impl<S: Sync + Send, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let refuse = |fault: axum::extract::rejection::JsonRejection| match fault.status() {
            StatusCode::UNPROCESSABLE_ENTITY => Refusal::bad(fault.body_text()),
            status => Refusal(status, fault.body_text()),
        };
        Json::from_request(request, state).await.map(|Json(body)| Self(body)).map_err(refuse)
    }
}

/// Stops the work when the request that holds it is dropped, as it is when the connection closes.
pub struct Leash(pub Control);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub struct Work {
    queries: Arc<Semaphore>,
    jobs: Arc<Semaphore>,
}

async fn wait_for(turns: &Arc<Semaphore>, wait: Duration, busy: &str) -> Result<OwnedSemaphorePermit, Refusal> {
    let turn = tokio::time::timeout(wait, Arc::clone(turns).acquire_owned()).await;
    turn.ok().and_then(Result::ok).ok_or_else(|| Refusal(StatusCode::TOO_MANY_REQUESTS, busy.into()))
}

impl Work {
    pub fn new() -> Self {
        Self { queries: Arc::new(Semaphore::new(MOST_QUERIES)), jobs: Arc::new(Semaphore::new(1)) }
    }

    /// The answer to a query, or `None` if it ran out of time.
    pub async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Options, &Control) -> queenside::Result<T> + Send + 'static,
    ) -> Result<Option<T>, Refusal> {
        let turn = wait_for(&self.queries, 2 * QUERY_TIME, "the server is busy; try again").await?;
        let leash = Leash(Control::with_time_limit(QUERY_TIME));
        let control = leash.0.clone();
        let running = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            query(&Options::new().threads(1).control(&control), &control)
        });
        match running.await {
            Ok(Err(Error::TimedOut)) => Ok(None),
            Ok(answer) => Ok(Some(answer?)),
            Err(_) => Err(Refusal(StatusCode::INTERNAL_SERVER_ERROR, "the query failed, which is a bug".into())),
        }
    }

    /// The turn of the one long job, which has every core.
    pub async fn job_turn(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        wait_for(&self.jobs, JOB_WAIT, "another count is running, perhaps in another tab; stop it first").await
    }
}
