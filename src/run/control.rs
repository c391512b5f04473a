//! The caller's hold on a long job: progress comes out, and a request to stop goes in.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Simd;
use crate::Error;

/// Stops a long call from another thread or from its progress callback. Clones share one flag.
///
/// ```
/// use n_queens::{Cancel, Error, Format, Search};
///
/// let cancel = Cancel::new();
/// let search = Search::new(24).cancel_on(cancel.clone()).on_progress(move |_| cancel.cancel());
/// assert!(matches!(search.write(Format::Columns, std::io::sink()), Err(Error::Cancelled)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every call that holds this flag to stop with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// How far a long call has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done, from 0 to 1. It never falls.
    pub fraction: f64,
}

/// The settings that change how a job runs, and never its answer.
#[derive(Clone, Default)]
pub(crate) struct Runner {
    pub(crate) threads: Option<usize>,
    pub(crate) simd: Simd,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Runner {
    /// Well above any machine's cores, and well below what exhausts a process.
    const MAX_THREADS: usize = 4096;

    /// The threads asked for, or else the cores allowed to the process.
    pub(crate) fn threads(&self) -> Result<usize, Error> {
        const MAX: usize = Runner::MAX_THREADS;
        match self.threads {
            None => Ok(std::thread::available_parallelism().map_or(1, NonZero::get)),
            Some(threads @ 1..=MAX) => Ok(threads),
            Some(threads) => {
                Err(Error::Invalid(format!("cannot use {threads} threads; choose from 1 to {MAX}")))
            }
        }
    }

    /// Refuses settings that cannot be used, for a call that may not get to use them.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.threads().and(self.simd.level()).map(drop)
    }

    /// For a short part of a job, whose own progress would run from 0 to 1 again.
    pub(crate) fn without_progress(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    pub(crate) fn report(&self, fraction: f64) {
        if let Some(progress) = &self.progress {
            progress(Progress { fraction: fraction.min(1.0) });
        }
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("threads", &self.threads)
            .field("simd", &self.simd)
            .finish_non_exhaustive()
    }
}
