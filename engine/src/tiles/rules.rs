//! The rules of the tile games.

use super::moves::MoveRule;
use super::throw::ThrowKind;
use super::{Board, Decision, DiceCount, FaceMove, Game, IllegalMove, OneDie, Removal, Scoring, Throw, Tiles};
use crate::{Aim, Better, Die, Error, Payoff, Result};

/// A tile game with all its settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    board: Board,
    die: Die,
    scoring: Scoring,
    one_die: OneDie,
    move_rule: MoveRule,
    pub(super) target: Option<i64>,
    kinds: Vec<ThrowKind>,
    /// By the two faces, with 0 for a die that is not thrown.
    kind_of: [[u8; 13]; 13],
}

impl Rules {
    /// Works out each throw's moves once, and sorts the throws into kinds by them.
    pub(super) fn new(board: Board, die: Die, scoring: Scoring, one_die: OneDie, move_rule: MoveRule) -> Self {
        let (mut kinds, mut kind_of) = (Vec::<ThrowKind>::new(), [[0; 13]; 13]);
        for throw in [DiceCount::Two, DiceCount::One].into_iter().flat_map(|count| count.throws(die)) {
            let candidates = move_rule.candidates(board, throw);
            let kind = kinds.iter().position(|kind| kind.candidates == candidates).unwrap_or_else(|| {
                kinds.push(ThrowKind { example: throw, candidates, ways: [0; 2] });
                kinds.len() - 1
            });
            kinds[kind].ways[throw.count() as usize] += 1;
            let (a, b) = faces(throw);
            kind_of[a][b] = kind as u8;
        }
        Self { board, die, scoring, one_die, move_rule, target: None, kinds, kind_of }
    }

    pub(super) fn with_target(self, target: Option<i64>) -> Self {
        Self { target, ..self }
    }

    /// The settings that a policy table depends on, as `flag=value`.
    pub(super) fn for_a_table(&self) -> String {
        self.clone().with_target(None).to_string()
    }

    /// What each final score is worth to one who has this aim, unless that is the mean.
    pub(super) fn payoff(&self, aim: Aim) -> Option<Payoff> {
        match aim {
            Aim::Mean => None,
            Aim::Clear => Some(Payoff::of_target(0, Better::Lower)),
            Aim::Target => self.target(),
        }
    }

    /// What each final score is worth, if the game has a target.
    pub fn target(&self) -> Option<Payoff> {
        self.target.map(|target| Payoff::of_target(target, Better::Lower))
    }

    /// Which game this is.
    pub fn game(&self) -> Game {
        match self.move_rule {
            MoveRule::SumOrFaces(_) => Game::Elimination,
            MoveRule::AddUp { .. } => Game::ShutTheBox,
        }
    }

    /// The board that a game starts with.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The die.
    pub fn die(&self) -> Die {
        self.die
    }

    /// How the open tiles become a score.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// What a move may take besides the sum's tile, in Elimination.
    pub fn face_move(&self) -> Option<FaceMove> {
        if let MoveRule::SumOrFaces(face_move) = self.move_rule { Some(face_move) } else { None }
    }

    /// The most tiles in one move of Shut the Box, if there is a limit.
    pub fn max_tiles(&self) -> Option<u8> {
        if let MoveRule::AddUp { most } = self.move_rule { most } else { None }
    }

    /// When one die is thrown, or `None` in Elimination.
    pub fn one_die(&self) -> Option<OneDie> {
        (self.game() == Game::ShutTheBox).then_some(self.one_die)
    }

    /// The score of a game that ends with these tiles open. Tiles off the board count for nothing.
    /// Under every scoring, the cleared board is the only one that scores 0.
    #[inline]
    pub fn score(&self, open: Tiles) -> u64 {
        let open = open.among(self.board.open());
        match self.scoring {
            Scoring::Sum => open.sum().into(),
            Scoring::Count => open.len() as u64,
            Scoring::Digits => {
                open.iter().fold(0, |score, tile| score * if tile < 10 { 10 } else { 100 } + u64::from(tile))
            }
        }
    }

    /// The dice that must be thrown, or `None` where the player chooses.
    #[inline]
    pub fn forced_dice(&self, open: Tiles) -> Option<DiceCount> {
        let high_are_gone = open.0 >> self.die.sides() == 0;
        match self.one_die {
            OneDie::Always => Some(DiceCount::One),
            OneDie::LowTotal => Some(self.dice_by_total(open)),
            OneDie::HighShut if high_are_gone => None,
            OneDie::HighForced if high_are_gone => Some(DiceCount::One),
            OneDie::Never | OneDie::HighShut | OneDie::HighForced => Some(DiceCount::Two),
        }
    }

    /// One die if it could take all the open tiles at once.
    pub(super) fn dice_by_total(&self, open: Tiles) -> DiceCount {
        if open.sum() <= self.die.sides().into() { DiceCount::One } else { DiceCount::Two }
    }

    /// The numbers of dice that may be thrown, two first.
    pub(super) fn dice_counts(&self, open: Tiles) -> impl Iterator<Item = DiceCount> + use<> {
        let forced = self.forced_dice(open);
        [DiceCount::Two, DiceCount::One].into_iter().filter(move |&count| forced.is_none_or(|forced| forced == count))
    }

    /// The board after taking `tiles` for this throw, or why that is not allowed.
    #[inline]
    pub fn apply(&self, mut board: Board, throw: Throw, tiles: Tiles) -> Result<Board, IllegalMove> {
        self.move_rule.check(board.open(), throw, tiles)?;
        board.take(tiles).map(|()| board)
    }

    /// The tiles that D or S stands for with these tiles open. [`Rules::apply`] says if they can be taken.
    pub fn removal(&self, open: Tiles, throw: Throw, removal: Removal) -> Result<Tiles, IllegalMove> {
        match throw {
            Throw::Two(a, b) if removal == Removal::Double => {
                self.face_move().unwrap_or(FaceMove::Both).tiles(open, a, b)
            }
            Throw::Two(a, b) => removal.tiles(a, b),
            Throw::One(face) => Tiles::new([face]),
        }
    }

    /// Whether a legal move is D or S, under rules that have those two moves.
    pub fn letter(&self, throw: Throw, tiles: Tiles) -> Option<Removal> {
        let is_sum = tiles.len() == 1 && tiles.sum() == throw.total();
        self.face_move().filter(|&it| it != FaceMove::One).map(|_| if is_sum { Removal::Sum } else { Removal::Double })
    }

    /// The legal moves, in greedy-sum's order: the fewest tiles first, then the highest.
    #[inline]
    pub fn moves(&self, open: Tiles, throw: Throw) -> impl Iterator<Item = Tiles> {
        self.kind_of(throw).into_iter().flat_map(move |kind| self.kinds[kind].moves(open))
    }

    /// Every decision that these rules ever offer: the moves by size and then by tile, and any choice of dice.
    pub fn decisions(&self) -> Vec<Decision> {
        let is_thrown = |count| self.all_boards().any(|open| self.dice_counts(open).any(|it| it == count));
        let counts: Vec<DiceCount> = [DiceCount::Two, DiceCount::One].into_iter().filter(|&it| is_thrown(it)).collect();
        let kinds = self.kinds.iter().filter(|kind| counts.iter().any(|&count| kind.ways(count) > 0));
        let mut moves: Vec<Tiles> = kinds.flat_map(|kind| &kind.candidates).map(|it| it.tiles).collect();
        moves.sort_by_key(|&tiles| (tiles.len(), tiles));
        moves.dedup();
        let chooses_dice = self.all_boards().any(|open| !open.is_empty() && self.forced_dice(open).is_none());
        let throws = [DiceCount::Two, DiceCount::One].into_iter().filter(|_| chooses_dice);
        moves.into_iter().map(Decision::Take).chain(throws.map(Decision::Throw)).collect()
    }

    /// The board with just these tiles open, if some game can reach it.
    pub fn position(&self, open: Tiles) -> Result<Board> {
        if let Some(tile) = open.without(self.board.open()).iter().next() {
            return Err(Error::Position(format!("there is no tile {tile} on a board of {}", self.board.size())));
        }
        let gone = self.board.open().without(open);
        if !self.reachable()[open.index()] {
            return Err(Error::Position(format!("no run of legal moves removes exactly {gone}")));
        }
        let mut board = self.board;
        board.take(gone)?;
        Ok(board)
    }

    /// The open tiles of every unfinished board that some game can reach, from the full one down.
    pub fn positions(&self) -> impl Iterator<Item = Tiles> + use<> {
        let reachable = self.reachable();
        self.all_boards().rev().filter(move |open| !open.is_empty() && reachable[open.index()])
    }

    /// Every set of open tiles. A move always leads to an earlier one.
    pub(super) fn all_boards(&self) -> impl DoubleEndedIterator<Item = Tiles> + use<> {
        (0..=self.board.open().0).map(Tiles)
    }

    pub(super) fn board_count(&self) -> usize {
        1 << self.board.size()
    }

    /// For each set of open tiles, whether some way of playing leads to it.
    pub(super) fn reachable(&self) -> Vec<bool> {
        let mut reached = vec![false; self.board_count()];
        reached[self.board.open().index()] = true;
        for open in self.all_boards().rev() {
            if reached[open.index()] {
                for (_, kind) in self.dice_counts(open).flat_map(|count| self.kinds_with(count)) {
                    kind.moves(open).for_each(|tiles| reached[open.without(tiles).index()] = true);
                }
            }
        }
        reached
    }

    /// The number of equally likely pairs of faces.
    pub(super) fn pairs(&self) -> u32 {
        u32::from(self.die.sides()).pow(2)
    }

    pub(super) fn kinds(&self) -> &[ThrowKind] {
        &self.kinds
    }

    /// The kinds that this many dice can throw, with their numbers.
    pub(super) fn kinds_with(&self, count: DiceCount) -> impl Iterator<Item = (usize, &ThrowKind)> {
        self.kinds.iter().enumerate().filter(move |(_, kind)| kind.ways(count) > 0)
    }

    #[inline]
    pub(super) fn kind_of(&self, throw: Throw) -> Option<usize> {
        let (a, b) = faces(throw);
        let on_the_die = throw.faces().all(|face| (1..=self.die.sides()).contains(&face));
        on_the_die.then(|| self.kind_of[a][b].into())
    }

    /// Names a throw by what matters in this game: `2+3` in Elimination, `5` in Shut the Box.
    pub fn name_throw(&self, throw: Throw) -> String {
        match (self.game(), throw) {
            (Game::Elimination, Throw::Two(a, b)) => format!("{}+{}", a.min(b), a.max(b)),
            _ => throw.total().to_string(),
        }
    }
}

fn faces(throw: Throw) -> (usize, usize) {
    match throw {
        Throw::One(a) => (a.into(), 0),
        Throw::Two(a, b) => (a.into(), b.into()),
    }
}
