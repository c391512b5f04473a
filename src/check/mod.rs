//! Judges a list of boards, and names the mistake that made it wrong.
//!
//! The [`judge`] takes each board once: it is invalid, a repeat, or new and then [`seen`]. The
//! invalid ones leave [`evidence`], from which [`causes`] tells the [`mistake`]. Nothing here uses
//! an engine: the total and the right boards come from outside, as [`Answers`].

mod causes;
mod clashes;
mod evidence;
mod judge;
mod mistake;
mod replay;
mod report;
mod seen;
mod verdict;

pub(crate) use judge::{Answers, Judge};
pub use mistake::Mistake;
pub use verdict::Verdict;
