//! Monte Carlo: approximate counts, and solutions that are all equally likely. Both come from runs of the `beam`.

pub(crate) mod approximate;
mod beam;
pub(crate) mod ground;
mod matching;
pub(crate) mod statistics;
#[cfg(test)]
mod tests;
mod uniform;

pub use self::approximate::{Approximation, Budget, approximate_count};
pub use self::ground::MAX_SAMPLE_SIZE;
pub use self::uniform::{Samples, uniform_solutions};
