//! Runs numbered tasks on threads that belong to the job, so that a forked child can run one too.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use crate::error::Result;

/// Runs `work` on each thread, the caller's included, and returns what each gave.
///
/// If the system has no more threads to give, the job goes on with those that it has.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    })
}

/// Adds up `task(state, 0)` to `task(state, tasks - 1)`. Each thread has a state of its own, and takes
/// runs of up to `longest_run` neighbouring tasks. The runs shrink towards the end, so that threads end together.
pub(crate) fn sum_runs<S>(
    threads: usize,
    tasks: usize,
    longest_run: usize,
    state: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, usize) -> Result<u128> + Sync,
) -> Result<u128> {
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let end_of = |start: usize| start + ((tasks - start) / (8 * threads)).clamp(1, longest_run);
    let sums = on_threads(threads.min(tasks), || {
        let (mut state, mut sum) = (state(), 0);
        while let Ok(start) = next.fetch_update(Relaxed, Relaxed, |start| (start < tasks).then(|| end_of(start))) {
            for index in (start..end_of(start)).take_while(|_| !has_failed.load(Relaxed)) {
                sum += task(&mut state, index).inspect_err(|_| has_failed.store(true, Relaxed))?;
            }
        }
        Ok(sum)
    });
    sums.into_iter().sum()
}

/// Adds up `task(0)` to `task(tasks - 1)`.
pub(crate) fn sum_tasks(threads: usize, tasks: usize, task: impl Fn(usize) -> Result<u128> + Sync) -> Result<u128> {
    sum_runs(threads, tasks, 1, || (), |(), index| task(index))
}

/// The results of `task` on each item, in the items' order.
pub(crate) fn map_items<T: Send, R: Send>(
    threads: usize,
    items: &mut [T],
    task: impl Fn(&mut T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let threads = threads.min(items.len());
    let queue = Mutex::new(items.iter_mut().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let shares =
        on_threads(threads, || Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, task(item)))));
    let mut results: Vec<_> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
