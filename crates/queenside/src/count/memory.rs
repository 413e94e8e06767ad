//! Shares a cap on memory among threads.

use super::plan::WorkPlan;
use crate::cgroup::memory_limit;
use crate::error::{Result, refuse};

const MIB: usize = 1 << 20;

/// The lists of one thread. Longer ones gain nothing.
const MOST_LISTS: usize = 448 * MIB;

/// What a count takes before any thread starts: the program, the plan, and its list of units.
fn shared(plan: &WorkPlan) -> usize {
    8 * MIB + 48 * plan.len()
}

/// What a thread takes beside its lists, and the least for those. Both grow with the sets of lines.
fn overhead(plan: &WorkPlan) -> usize {
    MIB + (1 << 9 << plan.grid.n.div_ceil(2))
}

pub(super) fn least(plan: &WorkPlan) -> usize {
    shared(plan) + 2 * overhead(plan)
}

/// The most that `threads` take, each with these lists.
pub(crate) fn most(plan: &WorkPlan, threads: usize, lists: usize) -> usize {
    shared(plan) + threads * (overhead(plan) + lists)
}

/// Most of what the control group allows. That was not asked for, so it refuses nothing.
fn default_cap(limit: Option<usize>, least: usize) -> Option<usize> {
    limit.map(|limit| (limit / 5 * 4).max(least))
}

/// The threads that fit, and the bytes for each one's lists. `held` is taken already.
pub(super) fn share_out(plan: &WorkPlan, cap: Option<usize>, held: usize, threads: usize) -> Result<(usize, usize)> {
    let Some(cap) = cap.or_else(|| default_cap(memory_limit(), held + least(plan))) else {
        return Ok((threads, MOST_LISTS));
    };
    if cap < held + least(plan) {
        refuse!(
            "{} MiB of memory is too little for this count: it needs {} MiB",
            cap / MIB,
            (held + least(plan)).div_ceil(MIB)
        );
    }
    let room = cap - held - shared(plan);
    let threads = threads.min(room / (2 * overhead(plan)));
    Ok((threads, (room / threads - overhead(plan)).min(MOST_LISTS)))
}
