//! Plain backtracking: one row-by-row skeleton, and six ways to test a square.
//!
//! The methods are a ladder. Each keeps a little more than the one before, to look at less:
//! [`scan`], [`sets`], [`pairwise`], [`columns`], [`arrays`], [`bitmask`].

mod arrays;
mod bitmask;
mod columns;
mod method;
mod pairwise;
mod scan;
mod sets;
mod skeleton;

pub use method::Method;
pub(crate) use skeleton::for_each_solution;
