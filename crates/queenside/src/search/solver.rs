//! What every search is given.

use super::limits::Limits;
use crate::control::Control;
use crate::error::Result;
use crate::options::Options;
use crate::simd::Backend;

/// The checked options of a search.
#[derive(Clone)]
pub(crate) struct Solver {
    pub backend: Backend,
    pub threads: usize,
    pub control: Control,
    pub limits: Limits,
}

impl Solver {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            backend: Backend::new(options.isa)?,
            threads: options.thread_count()?,
            control: options.control.clone(),
            limits: Limits::default(),
        })
    }
}
