//! The page's queries as a WebAssembly module that imports nothing.
//!
//! The host writes `NAME BODY` into the room that [`reserve`] gives, calls [`ask`], and reads the reply at [`reply`].
// Only for `no_mangle`: these are the module's only symbols.
#![allow(unsafe_code)]

use std::cell::RefCell;

use queenside::{Control, Error, Options, Result};
use queenside_queries::{Job, answer};

thread_local! {
    /// The request, and then the reply.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of this length.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(len: usize) -> *mut u8 {
    BUFFER.set(vec![0; len]);
    reply()
}

/// Answers the request, and returns the reply's length. That of an error's message is negative.
#[unsafe(no_mangle)]
pub extern "C" fn ask() -> isize {
    let (sign, bytes) = match run(&String::from_utf8_lossy(&BUFFER.take())) {
        Ok(bytes) => (1, bytes),
        Err(error) => (-1, error.to_string().into_bytes()),
    };
    let len = bytes.len() as isize;
    BUFFER.set(bytes);
    sign * len
}

/// Where the reply starts.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

fn run(request: &str) -> Result<Vec<u8>> {
    let (name, body) = request.split_once(' ').unwrap_or((request, ""));
    let body = serde_json::from_str(body).map_err(|error| Error::Invalid(format!("the body is not JSON: {error}")))?;
    if !Job::NAMES.contains(&name) {
        return Ok(answer(name, body, &Control::new())?.body);
    }
    let mut lines = String::new();
    Job::new(name, body)?.run(&Options::new(), |line| lines += &format!("{line}\n"))?;
    Ok(lines.into_bytes())
}
