//! The end of a process that is refused memory: a message and a status, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::outcome::{Status, note};

/// Unfinished files, which a forced exit must not leave behind.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn remove_at_exit(draft: &Path) {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push(draft.into());
}

/// It may be this thread that holds the list, so it does not wait for it.
pub fn remove_drafts() {
    DRAFTS.try_lock().iter().flat_map(|drafts| drafts.iter()).for_each(|draft| drop(std::fs::remove_file(draft)));
}

struct Explaining;

#[global_allocator]
static ALLOCATOR: Explaining = Explaining;

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

#[cold]
fn give_up() -> ! {
    remove_drafts();
    note!("error: there is not enough memory for this job; raise the limit, such as ulimit -v, or ask for less");
    signal_hook::low_level::exit(Status::SystemFailure as i32)
}

#[allow(unsafe_code)]
// SAFETY: each call is the system allocator's, with the same obligations, and nothing unwinds.
unsafe impl GlobalAlloc for Explaining {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's obligations are the same.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
