//! Which tiles a throw may take.

use std::cmp::Reverse;

use super::throw::Candidate;
use super::{Board, IllegalMove, Removal, Throw, Tiles};
use crate::macros::named;

/// What a move in Elimination may take, if not the sum's tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaceMove {
    /// D takes both faces' tiles, and is not allowed on doubles.
    Both,
    /// The same, but on doubles D takes that one tile.
    Doubles,
    /// D takes whichever of the faces' tiles are still open, at least one.
    Open,
    /// The tile of either face. With nine tiles this is Jackpot.
    One,
}

named! { FaceMove { Both = "both", Doubles = "doubles", Open = "open", One = "one" } }

impl FaceMove {
    /// The tiles that D stands for. Where it would take none, they are the faces', which are gone.
    pub(super) fn tiles(self, open: Tiles, a: u8, b: u8) -> Result<Tiles, IllegalMove> {
        let faces = if a == b && self != Self::Both { Tiles::new([a]) } else { Removal::Double.tiles(a, b) }?;
        let still_open = faces.among(open);
        Ok(if self == Self::Open && !still_open.is_empty() { still_open } else { faces })
    }

    /// Whether these tiles, which are not the sum's, are a move.
    #[inline]
    fn check(self, open: Tiles, a: u8, b: u8, tiles: Tiles) -> Result<(), IllegalMove> {
        let on_faces = !tiles.is_empty() && tiles.iter().all(|tile| tile == a || tile == b);
        let left = [a, b].into_iter().find(|&face| !tiles.contains(face));
        match (self, left) {
            (Self::Both, _) if tiles.sum() != u32::from(a) + u32::from(b) => Err(wrong_total(Throw::Two(a, b), tiles)),
            (Self::Both, _) if a == b => Err(IllegalMove::Doubles),
            (Self::One, _) if !on_faces || tiles.len() > 1 => Err(IllegalMove::NeitherSumNorOneFace),
            _ if !on_faces => Err(IllegalMove::NeitherSumNorFaces),
            (Self::Doubles, Some(_)) => Err(IllegalMove::NeitherSumNorFaces),
            (Self::Open, Some(face)) if open.contains(face) => Err(IllegalMove::FaceLeft(face)),
            _ => Ok(()),
        }
    }
}

/// The rule that tells the two games apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveRule {
    /// Elimination: the sum's tile, or tiles of the faces.
    SumOrFaces(FaceMove),
    /// Shut the Box: any tiles that add up to the throw, perhaps no more than `most`.
    AddUp { most: Option<u8> },
}

impl MoveRule {
    /// Whether the throw may take `tiles`, supposing that they are open.
    #[inline]
    pub fn check(self, open: Tiles, throw: Throw, tiles: Tiles) -> Result<(), IllegalMove> {
        let adds_up = tiles.sum() == throw.total();
        match (self, throw) {
            _ if adds_up && tiles.len() == 1 => Ok(()),
            (Self::SumOrFaces(face_move), Throw::Two(a, b)) => face_move.check(open, a, b, tiles),
            _ if !adds_up => Err(wrong_total(throw, tiles)),
            (Self::AddUp { most: Some(most) }, _) if tiles.len() > most.into() => Err(IllegalMove::TooMany(most)),
            _ => Ok(()),
        }
    }

    /// Every move that [`MoveRule::check`] allows on some board, in greedy-sum's order.
    pub fn candidates(self, board: Board, throw: Throw) -> Vec<Candidate> {
        let all = board.open();
        let faces = Tiles(throw.faces().fold(0, |bits, face| bits | 1 << (face - 1))).among(all);
        let mut candidates = Vec::new();
        for tiles in sets_within(all, throw.total()) {
            // A move that is illegal on the full board may become legal once the other face's tile is gone.
            let legal = |gone: &Tiles| self.check(all.without(*gone), throw, tiles).is_ok();
            let gone = [Tiles::default(), faces.without(tiles)].into_iter().find(legal);
            candidates.extend(gone.map(|gone| Candidate { tiles, depends_on: Tiles(tiles.0 | gone.0) }));
        }
        candidates.sort_by_key(|candidate| (candidate.tiles.len(), Reverse(candidate.tiles)));
        candidates
    }
}

/// The sets of these tiles that add up to no more than `total`.
fn sets_within(tiles: Tiles, total: u32) -> Vec<Tiles> {
    tiles.iter().fold(vec![Tiles::default()], |sets, tile| {
        let with_tile = sets.iter().map(|set| Tiles(set.0 | 1 << (tile - 1))).filter(|set| set.sum() <= total);
        sets.iter().copied().chain(with_tile).collect()
    })
}

fn wrong_total(throw: Throw, tiles: Tiles) -> IllegalMove {
    IllegalMove::WrongTotal { tiles: tiles.sum(), throw: throw.total() }
}
