//! Ctrl-C and SIGTERM: cancel the work, and leave no unfinished file behind.
//!
//! SIGHUP is left alone, so that `nohup` works.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use n_queens::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static LAST_ACT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

const POLL: Duration = Duration::from_millis(20);

/// How long a command may take to stop by itself. One that is stuck on a pipe is then ended.
const GRACE: Duration = Duration::from_millis(500);

/// Starts to watch for signals. If that fails, they keep their default effect.
pub fn watch() {
    let watcher = std::thread::Builder::new().spawn(|| {
        while SIGNAL.load(Ordering::Relaxed) == 0 {
            std::thread::sleep(POLL);
        }
        CANCEL.cancel();
        std::thread::sleep(GRACE);
        if let Ok(Some(act)) = LAST_ACT.lock().map(|mut act| act.take()) {
            act();
        }
        std::process::exit(status().into());
    });
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        }
    }
}

/// The flag that a signal sets.
pub fn cancel() -> Cancel {
    CANCEL.clone()
}

/// Whether a signal has come, even if the flag is not set yet.
pub fn happened() -> bool {
    SIGNAL.load(Ordering::Relaxed) != 0
}

/// The shell's status for the signal: 130 for Ctrl-C, and 143 for SIGTERM.
pub fn status() -> u8 {
    128 + SIGNAL.load(Ordering::Relaxed) as u8
}

/// Says what to do if the process has to be ended, in place of what the command would have done.
pub fn if_ended(act: impl FnOnce() + Send + 'static) {
    if let Ok(mut last) = LAST_ACT.lock() {
        *last = Some(Box::new(act));
    }
}
