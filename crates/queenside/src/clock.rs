//! The time, where there is a clock. Plain WebAssembly has none, and panics if it is asked.

use std::time::{Duration, Instant};

use crate::error::{Result, refuse};

pub(crate) const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Without a clock it stays at zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(HAS_CLOCK.then(Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |began| began.elapsed())
    }
}

/// For a job that is about time.
pub(crate) fn require(job: &str) -> Result<()> {
    if !HAS_CLOCK {
        refuse!("{job} needs a clock, which this platform lacks");
    }
    Ok(())
}
