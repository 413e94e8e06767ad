//! The thread beside a command: it turns signals into cancellation, and shows progress.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queenside::Control;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::outcome::{Outcome, note};

const TICK: Duration = Duration::from_millis(50);

/// A quicker job shows no bar.
const BAR_AFTER: Duration = Duration::from_millis(400);

/// After a signal, a command that is stuck in a read or a write gets this long.
const GRACE: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Watch {
    state: Mutex<State>,
    signal: Arc<AtomicUsize>,
}

#[derive(Default)]
struct State {
    control: Control,
    shown: Option<Shown>,
    /// Unfinished files, which a forced exit must not leave behind.
    drafts: Vec<PathBuf>,
}

/// The progress of the job that is running.
struct Shown {
    label: String,
    began: Instant,
    bar: Option<ProgressBar>,
}

/// Runs a command under a watch, reports its failure, and returns the exit status.
pub fn run(command: impl FnOnce(&Watch) -> Outcome) -> u8 {
    let watch = Watch::default();
    for signal in [SIGINT, SIGTERM] {
        // Where this fails, the signal keeps its default action.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&watch.signal), signal as usize);
    }
    let outcome = std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        let watch = &watch;
        scope.spawn(move || {
            let mut signalled = None;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                watch.tick(&mut signalled);
            }
        });
        command(watch)
    });
    let status = outcome.unwrap_or_else(|failure| {
        if !failure.message.is_empty() {
            note!("error: {}", failure.message);
        }
        failure.status
    });
    watch.signal_status().unwrap_or(status as u8)
}

impl Watch {
    /// The handle that signals cancel.
    pub fn control(&self) -> Control {
        self.state().control.clone()
    }

    /// Gives the handles that are taken from now on a time limit.
    pub fn limit_time(&self, limit: Duration) {
        self.state().control = Control::with_time_limit(limit);
    }

    pub fn remove_at_exit(&self, draft: &Path) {
        self.state().drafts.push(draft.into());
    }

    /// Runs a job, with a bar if standard error is a terminal.
    pub fn show<T>(&self, label: String, job: impl FnOnce() -> T) -> T {
        self.state().shown = Some(Shown { label, began: Instant::now(), bar: None });
        let result = job();
        if let Some(bar) = self.state().shown.take().and_then(|shown| shown.bar) {
            bar.finish_and_clear();
        }
        result
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn signal_status(&self) -> Option<u8> {
        Some(self.signal.load(Relaxed) as u8).filter(|&signal| signal != 0).map(|signal| 128 + signal)
    }

    fn tick(&self, signalled: &mut Option<Instant>) {
        let State { control, shown, drafts } = &mut *self.state();
        if let Some(status) = self.signal_status() {
            control.cancel();
            if signalled.get_or_insert_with(Instant::now).elapsed() > GRACE {
                drafts.iter().for_each(|draft| drop(std::fs::remove_file(draft)));
                signal_hook::low_level::exit(status.into());
            }
        } else if let Some(shown) = shown.as_mut().filter(|shown| shown.began.elapsed() > BAR_AFTER) {
            shown.draw(control);
        }
    }
}

impl Shown {
    fn draw(&mut self, control: &Control) {
        const STEPS: f64 = 1e6;
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent_precise}%  {msg}");
            let bar = ProgressBar::new(STEPS as u64).with_style(style.expect("the template is valid"));
            bar.with_prefix(self.label.clone())
        });
        bar.set_position((control.progress() * STEPS) as u64);
        bar.set_message(
            control.time_left().map_or(String::new(), |left| format!("about {} left", HumanDuration(left))),
        );
    }
}
