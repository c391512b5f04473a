//! Which kinds of attack a list lets through, on boards that have one queen in each row.

/// The largest board whose diagonals fit a `u128`.
pub(super) const MAX_N: usize = 64;

/// How far back a solver's test for one kind of line looks.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Reach {
    Nowhere,
    RowAbove,
    AllRows,
}

/// How many boards there are, and how many have an attack along a column, a diagonal and an
/// anti-diagonal.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Clashes {
    pub(super) boards: u64,
    pub(super) anywhere: [u64; 3],
    /// Between neighbouring rows.
    adjacent: [u64; 3],
}

/// The numbers of the column, the diagonal and the anti-diagonal through a square.
pub(super) fn lines(row: usize, col: u32) -> [usize; 3] {
    [col as usize, MAX_N + row - col as usize, row + col as usize]
}

impl Clashes {
    pub(super) fn add(&mut self, columns: &[u32]) {
        self.boards += 1;
        for kind in 0..3 {
            let (mut claimed, mut above, mut anywhere, mut adjacent) = (0_u128, None, false, false);
            for (row, &col) in columns.iter().enumerate() {
                let line = lines(row, col)[kind];
                anywhere |= claimed >> line & 1 == 1;
                adjacent |= above.replace(line) == Some(line);
                claimed |= 1 << line;
            }
            self.anywhere[kind] += u64::from(anywhere);
            self.adjacent[kind] += u64::from(adjacent);
        }
    }

    /// The strictest tests that all these boards pass.
    pub(super) fn reach(&self) -> [Reach; 3] {
        [0, 1, 2].map(|kind| match (self.adjacent[kind], self.anywhere[kind]) {
            (0, 0) => Reach::AllRows,
            (0, _) => Reach::RowAbove,
            _ => Reach::Nowhere,
        })
    }

    /// Whether the two are the same, or would be if one's boards were mirrored.
    pub(super) fn matches(&self, other: &Self) -> bool {
        let mirror = |[column, diagonal, anti]: [u64; 3]| [column, anti, diagonal];
        let mirrored =
            Self { boards: self.boards, anywhere: mirror(self.anywhere), adjacent: mirror(self.adjacent) };
        *self == *other || mirrored == *other
    }
}
