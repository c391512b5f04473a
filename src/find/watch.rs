//! What a search needs from its caller: threads, a vector level, and when to stop.

use std::time::{Duration, Instant};

use crate::Error;
use crate::run::{Level, Runner};

/// A [`Runner`] whose settings have been checked, and a deadline.
#[derive(Clone)]
pub(crate) struct Watch {
    pub(super) threads: usize,
    pub(super) level: Level,
    pub(super) runner: Runner,
    deadline: Option<Instant>,
}

impl Watch {
    /// Starts the clock. A timeout beyond the clock's range is none.
    pub(crate) fn new(runner: &Runner, timeout: Option<Duration>) -> Result<Self, Error> {
        Ok(Self {
            threads: runner.threads()?,
            level: runner.simd.level()?,
            runner: runner.clone(),
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
        })
    }

    /// Fails if the search is cancelled or its time is up.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.runner.cancel.check()?;
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }

    /// Checks on every 1,024th step of a loop, since a look at the clock can cost more than a step.
    #[inline]
    pub(super) fn check_at(&self, step: usize) -> Result<(), Error> {
        if step.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }
}
