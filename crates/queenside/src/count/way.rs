//! An engine of the colour split, with its back end.

use std::fmt;

use crate::options::{Engine, Isa};

/// How a unit is counted: an engine, and the back end on which it runs. It displays as
/// `stars on avx2`, `the join on portable` or `the walk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Way {
    /// [`Engine::Stars`], [`Engine::Join`] or [`Engine::Walk`].
    pub engine: Engine,
    /// `None` for the walk, which has no vector code.
    pub isa: Option<Isa>,
}

impl Way {
    pub(crate) const WALK: Self = Self { engine: Engine::Walk, isa: None };

    /// The ways of this processor.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let both = |isa| [Engine::Join, Engine::Stars].map(|engine| Self { engine, isa: Some(isa) });
        Isa::available().flat_map(both).chain([Self::WALK])
    }
}

impl fmt::Display for Way {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if self.engine == Engine::Stars { "" } else { "the " };
        write!(out, "{article}{}", self.engine)?;
        self.isa.iter().try_for_each(|isa| write!(out, " on {isa}"))
    }
}
