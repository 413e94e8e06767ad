//! What can go wrong.

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request failed. The text of each names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request cannot be met as it stands, such as a size past a limit.
    #[error("{0}")]
    Invalid(String),
    /// [`Control::cancel`](crate::Control::cancel) stopped the job.
    #[error("stopped before the end")]
    Cancelled,
    /// The job ran out of time; see [`Control::with_time_limit`](crate::Control::with_time_limit).
    #[error("the time limit passed before the end")]
    TimedOut,
}

/// Returns [`Error::Invalid`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Invalid(format!($($message)*))) };
}
pub(crate) use refuse;
