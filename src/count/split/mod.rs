//! The colour split.

mod cells;
mod counter;
mod dense;
mod lines;
mod plan;
mod planes;
mod shelf;
mod slice;
mod sparse;
mod table;
mod tuning;
mod worker;

pub(crate) use counter::{Counter, Subtotal, Task};
pub(crate) use plan::{Plan, VERSION as PLAN_VERSION};
pub(crate) use tuning::Route;
