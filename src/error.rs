//! The library's one error type.

use std::io;

/// Why a call gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is larger than this job or format can take.
    #[error("n = {n} is too large: {job} takes n from 0 to {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The size that was given.
        n: usize,
        /// The largest size allowed.
        limit: usize,
        /// What has the limit, in words that may change between releases.
        job: &'static str,
    },

    /// There are more boards than their destination can hold.
    #[error("{holder} holds at most {limit} boards, and there are more")]
    #[non_exhaustive]
    TooManyBoards {
        /// The largest number allowed.
        limit: usize,
        /// What has the limit, in words that may change between releases.
        holder: &'static str,
    },

    /// A value is not allowed, or two options do not go together.
    #[error("{0}")]
    Invalid(String),

    /// A text cannot be read.
    #[error("line {line}: {problem}: {text:?}")]
    #[non_exhaustive]
    Input {
        /// The line, counted from 1.
        line: u64,
        /// A short excerpt of what stands there.
        text: String,
        /// What is wrong with it.
        problem: String,
    },

    /// A text could mean two things.
    #[error("line {line}: {problem}: {text:?}")]
    #[non_exhaustive]
    Ambiguous {
        /// The line, counted from 1.
        line: u64,
        /// A short excerpt of what stands there.
        text: String,
        /// The two meanings.
        problem: String,
    },

    /// A journal is for another count or a newer release, or disagrees with another or with a recount.
    #[error("{0}")]
    Journal(String),

    /// The call's [`Cancel`](crate::Cancel) was used.
    #[error("cancelled")]
    Cancelled,

    /// The time allowed ran out before there was an answer either way.
    #[error("gave up when the time ran out")]
    TimedOut,

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Refuses a size above `limit`.
    pub(crate) fn check_size(n: usize, limit: usize, job: &'static str) -> Result<(), Self> {
        if n > limit { Err(Self::TooLarge { n, limit, job }) } else { Ok(()) }
    }
}
