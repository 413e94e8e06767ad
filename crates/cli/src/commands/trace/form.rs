//! What a trace is written as.

use std::path::Path;

use clap::ValueEnum;

use crate::outcome::{Failure, Outcome};
use crate::output::{FOREIGN, check_pixels, extension, tell_default_format};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    /// A sentence a step
    Text,
    /// An object a step, with the state
    Jsonl,
    /// One array of those
    Json,
    /// The search tree
    Svg,
    /// The search tree
    Png,
    /// The search tree, for Graphviz
    Dot,
    /// An animation of the steps
    Gif,
}

impl Form {
    /// A path of `None` is standard output.
    pub fn choose(named: Option<Self>, path: Option<&Path>) -> Outcome<Self> {
        match named.map_or_else(|| Self::by_extension(path), Ok)? {
            Self::Png => check_pixels(path, "png").map(|()| Self::Png),
            Self::Gif => check_pixels(path, "gif").map(|()| Self::Gif),
            form => Ok(form),
        }
    }

    fn by_extension(path: Option<&Path>) -> Outcome<Self> {
        let name = extension(path).unwrap_or_default();
        match (name.as_str(), Self::from_str(&name, true)) {
            (_, Ok(form)) => Ok(form),
            ("ndjson", _) => Ok(Self::Jsonl),
            ("gv", _) => Ok(Self::Dot),
            (other, _) if other == "tex" || FOREIGN.contains(&other) => Err(Failure::bad_input(format!(
                "a trace has no {other} format: use .svg, .png or .dot for the tree, or .gif for the steps"
            ))),
            _ => {
                tell_default_format(path, "text");
                Ok(Self::Text)
            }
        }
    }
}
