//! Does jobs on many threads and hands over their results in the jobs' order.
//!
//! At most `window` jobs are between being taken and being handed over, so a slow consumer stalls
//! the workers instead of filling memory. The calling thread hands over, and works in between:
//! a thread that only waited would have to be woken for every job.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Runs `jobs` through workers made by `new_worker`, and passes each result to `consume`, in order
/// and on the calling thread, until it breaks.
///
/// A worker overwrites the result that it is given. Results are recycled to keep their buffers.
pub(crate) fn in_order<Job, Output, Worker, Stop>(
    threads: usize,
    window: usize,
    jobs: impl Iterator<Item = Job> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(&mut Output) -> ControlFlow<Stop>,
) -> ControlFlow<Stop>
where
    Output: Default + Send,
    Worker: FnMut(Job, &mut Output),
{
    let queue = Queue {
        state: Mutex::new(State {
            jobs,
            pending: VecDeque::new(),
            handed_over: 0,
            spare: Vec::new(),
            drained: false,
            closed: false,
        }),
        changed: Condvar::new(),
        window,
    };
    std::thread::scope(|scope| {
        let _close = CloseOnExit { queue: &queue, always: true };
        for _ in 1..threads {
            // If the system has no thread to give, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || {
                let _close = CloseOnExit { queue: &queue, always: false };
                let mut worker = new_worker();
                let mut state = queue.lock();
                while !state.closed && !state.drained {
                    state = queue.work_or_wait(state, &mut worker);
                }
            });
        }

        let mut worker = new_worker();
        let mut state = queue.lock();
        while !(state.closed || state.drained && state.pending.is_empty()) {
            if let Some(mut output) = state.pending.front_mut().and_then(Option::take) {
                drop(state);
                consume(&mut output)?;
                state = queue.lock();
                state.pending.pop_front();
                state.handed_over += 1;
                state.spare.push(output);
                queue.changed.notify_all();
            } else {
                state = queue.work_or_wait(state, &mut worker);
            }
        }
        ControlFlow::Continue(())
    })
}

struct Queue<Jobs, Output> {
    state: Mutex<State<Jobs, Output>>,
    changed: Condvar,
    window: usize,
}

struct State<Jobs, Output> {
    jobs: Jobs,
    /// A slot for each job from number `handed_over` on; `None` while it is being worked on.
    pending: VecDeque<Option<Output>>,
    handed_over: u64,
    spare: Vec<Output>,
    /// Every job has been taken.
    drained: bool,
    /// The consumer has left, or a worker has panicked.
    closed: bool,
}

impl<Jobs, Output> Queue<Jobs, Output> {
    fn lock(&self) -> MutexGuard<'_, State<Jobs, Output>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Jobs: Iterator, Output: Default> Queue<Jobs, Output> {
    /// Does the next job if the window has room for one, and otherwise waits for a change.
    fn work_or_wait<'a>(
        &'a self,
        mut state: MutexGuard<'a, State<Jobs, Output>>,
        worker: &mut impl FnMut(Jobs::Item, &mut Output),
    ) -> MutexGuard<'a, State<Jobs, Output>> {
        if state.drained || state.pending.len() >= self.window {
            return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        let Some(job) = state.jobs.next() else {
            state.drained = true;
            return state;
        };
        let number = state.handed_over + state.pending.len() as u64;
        state.pending.push_back(None);
        let mut output = state.spare.pop().unwrap_or_default();
        drop(state);

        worker(job, &mut output);

        let mut state = self.lock();
        let slot = (number - state.handed_over) as usize;
        state.pending[slot] = Some(output);
        if slot == 0 {
            self.changed.notify_all();
        }
        state
    }
}

/// Releases the other threads when the consumer leaves or any thread panics.
struct CloseOnExit<'a, Jobs, Output> {
    queue: &'a Queue<Jobs, Output>,
    always: bool,
}

impl<Jobs, Output> Drop for CloseOnExit<'_, Jobs, Output> {
    fn drop(&mut self) {
        if self.always || std::thread::panicking() {
            self.queue.lock().closed = true;
            self.queue.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn results_come_in_order_and_workers_stay_within_the_window() {
        for threads in [1, 2, 7] {
            let started = AtomicUsize::new(0);
            let mut expected = 0;
            let worker = || {
                |job, output: &mut usize| {
                    started.fetch_add(1, SeqCst);
                    *output = job;
                }
            };
            let end = in_order(threads, 5, 0.., worker, |&mut job| {
                std::thread::yield_now();
                assert_eq!(job, expected);
                assert!(started.load(SeqCst) <= job + 5);
                expected += 1;
                if job == 500 { ControlFlow::Break(job) } else { ControlFlow::Continue(()) }
            });
            assert_eq!(end, ControlFlow::Break(500));
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_in_a_worker_reaches_the_caller() {
        let worker = || |job: usize, _: &mut ()| assert_ne!(job, 40);
        let _ = in_order(3, 4, 0.., worker, |_| ControlFlow::<()>::Continue(()));
    }
}
