//! How a job is run. No option changes a count.

use crate::control::Control;
use crate::device::Device;
use crate::error::{Result, refuse};

/// The most threads that a job may be given.
pub const MAX_THREADS: usize = 4096;

/// Gives an enum its names, as the command line and stored files spell them.
macro_rules! named {
    ($type:ident, $what:literal, $($(#[$only:meta])? $variant:ident = $name:literal),+) => {
        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$($(#[$only])? Self::$variant),+];

            /// The name that [`FromStr`](std::str::FromStr) reads.
            pub fn name(self) -> &'static str {
                match self { $($(#[$only])? Self::$variant => $name),+ }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> $crate::Result<Self> {
                match Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(name)) {
                    Some(&value) => Ok(value),
                    None => $crate::error::refuse!("there is no {} {name:?}: choose from {}", $what, [$($(#[$only])? $name),+].join(", ")),
                }
            }
        }
    };
}
pub(crate) use named;

/// A way to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the board.
    #[default]
    Auto,
    /// The colour split with a bit-sliced join.
    Join,
    /// The colour split, leaf by leaf.
    Walk,
    /// The textbook bit-mask search.
    Backtrack,
    /// The colour split with lists by column set, which finishes many row sets at once.
    Stars,
}
named!(Engine, "engine", Auto = "auto", Join = "join", Walk = "walk", Backtrack = "backtrack", Stars = "stars");

/// A back end: the instructions that vector code uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Isa {
    /// The fastest that this processor has.
    #[default]
    Auto,
    /// AVX-512 with VBMI2, BITALG, VNNI and GFNI: AMD from Zen 4, and Intel's Xeons from Ice Lake.
    Avx512,
    /// AVX2 with BMI2.
    Avx2,
    /// Plain Rust, for any processor.
    Portable,
    /// NEON, for 64-bit Arm, with dot products where the processor has them.
    Neon,
    /// The shape of AVX-512 in plain Rust, so that its paths are tested on every processor.
    #[cfg(test)]
    Plain,
}
named!(
    Isa,
    "back end",
    Auto = "auto",
    Avx512 = "avx512",
    Avx2 = "avx2",
    Portable = "portable",
    Neon = "neon",
    #[cfg(test)]
    Plain = "plain"
);

/// How to run a job. The default is the fastest engine, back end and device, with every core.
///
/// ```
/// use queenside::{Engine, Options};
///
/// let options = Options::new().engine(Engine::Walk).threads(1);
/// assert_eq!(queenside::count_with(10, &options)?, 724);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    threads: Option<usize>,
    pub(crate) memory: Option<usize>,
    pub(crate) engine: Engine,
    pub(crate) isa: Isa,
    pub(crate) device: Device,
    pub(crate) control: Control,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads, from 1 to [`MAX_THREADS`].
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Keeps a count within this many bytes of the host's memory, with shorter lists and if need be fewer threads. The
    /// job fails at its start if that is too little. The default is at most 512 MiB a thread,
    /// and four fifths of [`memory_limit`](crate::memory_limit) in all.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Counts with this engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses this back end. The job fails if the processor lacks it.
    #[must_use]
    pub fn isa(self, isa: Isa) -> Self {
        Self { isa, ..self }
    }

    /// Counts on this device. Jobs that are no count keep to the processor.
    #[must_use]
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// Reports to this handle, and stops when it says so.
    #[must_use]
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    pub(crate) fn thread_count(&self) -> Result<usize> {
        match self.threads {
            None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
            Some(threads @ 1..=MAX_THREADS) => Ok(threads),
            Some(threads) => refuse!("{threads} threads cannot be used: give 1 to {MAX_THREADS}"),
        }
    }
}
