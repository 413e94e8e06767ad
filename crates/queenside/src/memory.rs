//! The memory that this process may take.

use self::ulimit::{address_limit, data_limit};
use crate::cgroup;
use crate::error::{Result, refuse};

/// Less than this is taken without a look at the limits.
const UNCHECKED: u64 = 16 << 20;

/// The addresses that glibc reserves for a thread's heap and stack.
const RESERVED_BY_A_THREAD: usize = 66 << 20;

/// The bytes that this process may hold, by the least limit of its control group, `ulimit -v` and `ulimit -d`. It is
/// `None` where there is no limit, or the system is not Linux.
pub fn memory_limit() -> Option<usize> {
    cgroup::limit().into_iter().chain(data_limit()).chain(address_limit()).min()
}

#[cfg(target_os = "linux")]
mod ulimit {
    use rustix::process::{Resource, getrlimit};

    pub fn data_limit() -> Option<usize> {
        getrlimit(Resource::Data).current?.try_into().ok()
    }

    /// Without the addresses that are taken and hold nothing, which count against it too.
    pub fn address_limit() -> Option<usize> {
        let limit: usize = getrlimit(Resource::As).current?.try_into().ok()?;
        let sizes = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
        let mut pages = sizes.split(' ').map(|pages| pages.parse::<usize>().unwrap_or(0));
        let idle = pages.next()?.saturating_sub(pages.next().unwrap_or(0));
        Some(limit.saturating_sub(idle * rustix::param::page_size()))
    }
}

#[cfg(not(target_os = "linux"))]
mod ulimit {
    pub use self::address_limit as data_limit;

    pub fn address_limit() -> Option<usize> {
        None
    }
}

/// What each further thread takes of the limit without using it.
pub(crate) fn wasted_by_a_thread() -> usize {
    address_limit().map_or(0, |_| RESERVED_BY_A_THREAD)
}

/// Refuses a job that needs more than the limit. `purpose` ends the sentence.
pub(crate) fn require(bytes: u64, purpose: &str) -> Result<()> {
    match (bytes > UNCHECKED).then(memory_limit).flatten().filter(|&limit| bytes > limit as u64) {
        Some(limit) => refuse!(
            "it takes {} MiB of memory {purpose}, and the limit on this process leaves {} MiB",
            bytes.div_ceil(1 << 20),
            limit >> 20
        ),
        None => Ok(()),
    }
}
