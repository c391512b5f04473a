//! How a long job runs: its threads, vector level, progress and cancelling.

mod control;
mod ordered;
mod simd;

pub(crate) use control::Runner;
pub use control::{Cancel, Progress};
pub(crate) use ordered::in_order;
pub use simd::Simd;
pub(crate) use simd::{Level, at_level, store_chosen};
