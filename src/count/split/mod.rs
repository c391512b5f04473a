//! The colour split: count the queens on light squares and those on dark squares apart.
//!
//! Queens of different colours never share a diagonal. Sort the rows and columns by parity, and the
//! board falls into four *small boards*, each an ordinary queens board of half the size:
//!
//! ```text
//!               even columns   odd columns
//! even rows        light          dark
//! odd rows         dark           light
//! ```
//!
//! Once it is settled which rows and columns each colour takes, the colours cannot meet, so
//!
//! ```text
//! solutions = sum, over rows and columns, of  ways for light  x  ways for dark
//! ```
//!
//! and a colour's ways are the pairs of placements on its two small boards that share no diagonal.
//!
//! The [`plan`] lists the choices of rows. For each, a [`worker`] makes one [`table`] per colour,
//! with an entry for every choice of columns, and multiplies the two. The [`dense`] or the
//! [`sparse`] kernel fills a table from the placements of [`cells`], on the bit [`planes`] that they
//! share, and [`twins`] copies the entries that equal others. The [`counter`] runs the threads.
//! `docs/counting.md` tells the whole story, with credits.

mod cells;
mod counter;
mod dense;
mod estimate;
mod fits;
mod lines;
#[cfg(test)]
mod oracle;
mod plan;
mod planes;
mod shelf;
mod slice;
mod sparse;
mod table;
mod tuning;
mod twins;
mod worker;

pub(crate) use counter::{Counter, Subtotal, Task};
pub use estimate::Estimate;
pub(crate) use plan::{Plan, VERSION as PLAN_VERSION};
pub(crate) use tuning::Route;
