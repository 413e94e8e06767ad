//! From bytes to lines of typed tokens.

mod source;
pub(super) mod span;
pub(super) mod text;
pub(super) mod token;
mod tokeniser;
