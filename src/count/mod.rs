//! Counting without listing.

mod split;

pub(crate) use split::{Counter, Plan, Route};
