//! A learner's solver, with each mistake built in on request. It shares nothing with the library.

use std::collections::HashSet;

use n_queens::Mistake::{self, *};

/// Whether each square holds a queen.
pub type Board = Vec<Vec<bool>>;

struct Solver {
    n: usize,
    mistake: Option<Mistake>,
    board: Board,
    /// The columns, diagonals and anti-diagonals that are taken.
    taken: HashSet<(u8, usize)>,
    attacked: Board,
    found: Vec<Board>,
}

pub fn solve(n: usize, mistake: Option<Mistake>) -> Vec<Board> {
    let empty = vec![vec![false; n]; n];
    let mut solver = Solver {
        n,
        mistake,
        board: empty.clone(),
        taken: HashSet::new(),
        attacked: empty,
        found: Vec::new(),
    };
    solver.place(0);
    let Solver { board, mut found, .. } = solver;
    match mistake {
        Some(BoardNotCopied) => found.fill(board),
        Some(MirrorMiddleDoubled | MirrorMiddleDropped) => {
            found.extend(found.iter().map(mirrored).collect::<Vec<_>>())
        }
        Some(StateKeptBetweenCalls) => found.extend(solve(if n == 4 { 5 } else { 4 }, None)),
        _ => {}
    }
    found
}

pub fn mirrored(board: &Board) -> Board {
    board.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

pub fn transposed(board: &Board) -> Board {
    (0..board.len()).map(|col| board.iter().map(|row| row[col]).collect()).collect()
}

impl Solver {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn place(&mut self, depth: usize) {
        if depth + usize::from(self.makes(StopsARowEarly)) == self.n {
            return self.found.push(self.board.clone());
        }
        let rows = if self.makes(EveryOrder) { 0..self.n } else { depth..depth + 1 };
        let width = match self.mistake {
            Some(MirrorMiddleDoubled) if depth == 0 => self.n.div_ceil(2),
            Some(MirrorMiddleDropped) if depth == 0 => self.n / 2,
            _ => self.n,
        };
        for (row, col) in rows.flat_map(|row| (0..width).map(move |col| (row, col))) {
            if self.is_safe(row, col) && (!self.makes(FirstOnly) || self.found.is_empty()) {
                self.set(row, col, true);
                self.place(depth + 1);
                if !self.makes(NoUndo) {
                    self.set(row, col, false);
                }
            }
        }
    }

    fn lines(&self, row: usize, col: usize) -> Vec<(u8, usize)> {
        let tested: &[usize] = match self.mistake {
            Some(NoDiagonalTest | PreviousRowOnly) => &[0],
            Some(OneDiagonalOnly) => &[0, 1],
            Some(NoColumnTest) => &[1, 2],
            Some(EveryOrder) => &[0, 1, 2, 3],
            _ => &[0, 1, 2],
        };
        tested.iter().map(|&kind| (kind as u8, [col, self.n + row - col, row + col, row][kind])).collect()
    }

    fn is_safe(&self, row: usize, col: usize) -> bool {
        if self.makes(AttackMapCleared) {
            return !self.attacked[row][col];
        }
        let touches =
            row > 0 && (0..self.n).any(|other| self.board[row - 1][other] && other.abs_diff(col) == 1);
        !(self.makes(PreviousRowOnly) && touches)
            && self.lines(row, col).iter().all(|line| !self.taken.contains(line))
    }

    fn set(&mut self, row: usize, col: usize, queen: bool) {
        for line in self.lines(row, col) {
            let _ = if queen { self.taken.insert(line) } else { self.taken.remove(&line) };
        }
        for (distance, below) in (1..).zip(&mut self.attacked[row + 1..]) {
            let attacked = below
                .iter_mut()
                .enumerate()
                .filter(|(other, _)| [0, distance].contains(&other.abs_diff(col)));
            attacked.for_each(|(_, square)| *square = queen);
        }
        if self.makes(RowsAliased) {
            self.board.iter_mut().for_each(|row| row[col] = queen);
        } else if queen || !self.makes(CellNotCleared) {
            self.board[row][col] = queen;
        }
    }
}
