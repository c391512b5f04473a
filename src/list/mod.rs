//! Lists the solutions of a board up to 32 x 32.
//!
//! [`jobs`] cuts the search into small branches, in order. A worker solves one with the
//! [`vector`] search or a plain method, [`classes`] applies the symmetries, and [`listing`] puts
//! the threads' results back in order.

mod classes;
mod jobs;
mod listing;
mod path;
mod vector;
mod worker;

pub use listing::Order;
pub(crate) use listing::{Batches, Listing};
