//! A progress bar on standard error, for a terminal only and only once the job has proved long.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use n_queens::{Progress, Search};

/// A job that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const STEPS: u64 = 10_000;

/// Clears the bar when dropped.
pub struct Bar {
    shown: Arc<OnceLock<ProgressBar>>,
}

impl Bar {
    /// Makes `search` show its progress while the returned bar lives.
    pub fn attach(search: Search) -> (Search, Self) {
        let shown = Arc::new(OnceLock::new());
        let bar = Self { shown: Arc::clone(&shown) };
        let (start, first) = (Instant::now(), OnceLock::new());
        let search = search.on_progress(move |Progress { fraction, .. }| {
            // A resumed count starts from more than nothing.
            let first = *first.get_or_init(|| fraction);
            if start.elapsed() >= DELAY {
                let bar = shown.get_or_init(new_bar);
                if !bar.is_hidden() {
                    bar.set_message(time_left(start.elapsed(), fraction - first, 1.0 - fraction));
                    bar.set_position((fraction * STEPS as f64) as u64);
                }
            }
        });
        (search, bar)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = self.shown.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar() -> ProgressBar {
    let style =
        ProgressStyle::with_template("[{bar:30}] {percent:>3}%  {msg}").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style.progress_chars("=> "))
}

fn time_left(elapsed: Duration, gained: f64, left: f64) -> String {
    const MILLENNIUM: f64 = 1000.0 * 365.25 * 86_400.0;
    match elapsed.as_secs_f64() * left / gained {
        seconds if seconds < MILLENNIUM => {
            format!("about {} left", HumanDuration(Duration::from_secs_f64(seconds.max(1.0))))
        }
        _ if gained > 0.0 => "over 1,000 years left".into(),
        _ => "measuring".into(),
    }
}
