//! Counting: totals and symmetry classes against the published ones, progress, and the estimate.

mod common;

use std::sync::{Arc, Mutex};

use common::{known_classes, known_total, levels};
use n_queens::{Cancel, Error, Method, Search, count};

#[test]
fn totals_and_classes_are_as_published_at_every_level_and_thread_count() {
    for simd in levels("counting") {
        for n in 0..=17 {
            for threads in [1, 2, 7].into_iter().filter(|&threads| n < 17 || threads == 2) {
                let search = Search::new(n).simd(simd).threads(threads);
                assert_eq!(search.count().unwrap(), known_total(n), "{search:?}");
                assert_eq!(search.clone().unique(true).count().unwrap(), known_classes(n), "{search:?}");
            }
        }
    }
}

#[test]
fn totals_past_32_bits_are_as_published() {
    for n in [18, 19] {
        assert_eq!(count(n).unwrap(), known_total(n));
    }
}

#[test]
fn every_method_counts() {
    for &method in Method::ALL {
        for n in 0..=11 {
            let search = Search::new(n).method(method);
            assert_eq!(search.count().unwrap(), known_total(n), "{search:?}");
            assert_eq!(search.clone().unique(true).count().unwrap(), known_classes(n), "{search:?}");
        }
    }
    assert_eq!(Search::new(15).method(Method::Vector).count().unwrap(), known_total(15));
}

#[test]
fn progress_rises_to_one() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&reports);
    Search::new(17)
        .on_progress(move |progress| seen.lock().unwrap().push(progress.fraction))
        .count()
        .unwrap();
    let reports = reports.lock().unwrap();
    assert!(reports.len() > 3 && reports.is_sorted() && reports[reports.len() - 1] > 0.999, "{reports:?}");
}

#[test]
fn the_largest_sizes_really_start_and_can_be_cancelled() {
    for n in [25, 28, 31, 32] {
        let cancel = Cancel::new();
        let search = Search::new(n).cancel_on(cancel.clone()).on_progress(move |_| cancel.cancel());
        assert!(matches!(search.count(), Err(Error::Cancelled)), "n = {n}");
    }
    assert!(matches!(count(33), Err(Error::TooLarge { n: 33, limit: 32, .. })));
}

#[test]
fn an_estimate_has_a_time_an_error_and_a_memory() {
    for n in [0, 1, 2, 16] {
        let estimate = Search::new(n).estimate().unwrap();
        assert!(
            estimate.core_hours.is_finite() && estimate.error_hours <= estimate.core_hours,
            "{estimate:?}"
        );
        assert!(n < 16 || estimate.core_hours > 0.0 && estimate.peak_bytes > 0, "{estimate:?}");
    }
    assert!(matches!(Search::new(8).method(Method::Sets).estimate(), Err(Error::Invalid(_))));
}

#[test]
#[cfg(feature = "cli")]
fn json_says_what_was_counted_and_how() {
    use serde_json::{Value, json};

    let run = common::command::queens("count 12 --unique --json --threads 3 --simd portable");
    let mut object: Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(object["seconds"].take().is_f64());
    let expected = json!({"n": 12, "count": "1787", "unique": true, "method": "split", "simd": "portable", "threads": 3, "seconds": null});
    assert_eq!(object, expected);
}
