//! Counting without listing.
//!
//! [`split`] is the engine, [`symmetric`] turns its total into a number of symmetry classes, and
//! [`journal`] keeps a long count's finished blocks on disk.

mod journal;
mod split;
mod symmetric;

pub use journal::{Damage, Journal, Shard};
pub use split::Estimate;
pub(crate) use split::{Counter, Plan, Route};
pub(crate) use symmetric::classes;
