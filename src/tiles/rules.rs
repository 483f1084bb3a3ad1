//! The rules of the tile games.

use std::cmp::Reverse;
use std::fmt;

use super::throw::ThrowKind;
use super::{Board, DiceCount, IllegalMove, Removal, Throw, Tiles};
use crate::error::within;
use crate::macros::{named, setters};
use crate::{Die, Error, Result};

/// A tile game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Twelve tiles. A move takes the sum's tile, or both faces' tiles.
    Elimination,
    /// Nine tiles. A move takes any tiles that add up to the throw.
    ShutTheBox,
}

impl Game {
    /// This game's usual rules, to be changed and then built.
    pub fn rules(self) -> RulesBuilder {
        RulesBuilder { game: self, tiles: None, sides: None, scoring: None, max_tiles: None, one_die: None }
    }
}

/// How the open tiles become a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Added up.
    Sum,
    /// Written in rising order and read as one number.
    Digits,
}

/// When Shut the Box is played with one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OneDie {
    /// Two dice, always.
    Never,
    /// One die must be thrown when the open tiles add up to no more than its sides.
    LowTotal,
    /// One die may be thrown once every tile above its sides is gone.
    HighShut,
}

named! {
    Game { Elimination = "elimination", ShutTheBox = "shut-the-box" }
    Scoring { Sum = "sum", Digits = "digits" }
    OneDie { Never = "never", LowTotal = "low-total", HighShut = "high-shut" }
}

/// Changes to a game's usual rules. Each method takes a value, or `None` for the usual one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RulesBuilder {
    game: Game,
    tiles: Option<u32>,
    sides: Option<u32>,
    scoring: Option<Scoring>,
    max_tiles: Option<u32>,
    one_die: Option<OneDie>,
}

impl RulesBuilder {
    setters! {
        /// The number of tiles, 1 to 16.
        tiles: u32,
        /// The sides of a die, 2 to 12.
        sides: u32,
        /// The scoring. [`Scoring::Digits`] allows up to 12 tiles.
        scoring: Scoring,
        /// The most tiles in one move of Shut the Box.
        max_tiles: u32,
        /// When Shut the Box is played with one die.
        one_die: OneDie,
    }

    /// Checks the settings, alone and together.
    pub fn build(self) -> Result<Rules> {
        let shut_the_box_only = [("--max-tiles", self.max_tiles.is_some()), ("--one-die", self.one_die.is_some())];
        if let (Game::Elimination, Some((flag, _))) = (self.game, shut_the_box_only.iter().find(|(_, set)| *set)) {
            return Err(Error::Setting(format!("{flag} is a rule of shut-the-box, not of elimination")));
        }
        let board = Board::new(self.tiles.unwrap_or(if self.game == Game::Elimination { 12 } else { 9 }))?;
        let scoring = self.scoring.unwrap_or(Scoring::Sum);
        if scoring == Scoring::Digits && board.size() > 12 {
            return Err(Error::Setting(format!("--scoring digits allows --tiles up to 12, not {}", board.size())));
        }
        let mut rules = Rules {
            game: self.game,
            board,
            die: Die::new(within("--sides", self.sides.unwrap_or(6), 2..=12)?)?,
            scoring,
            max_tiles: self
                .max_tiles
                .map(|most| within("--max-tiles", most, 1..=16))
                .transpose()?
                .map(|most| most as u8),
            one_die: self.one_die.unwrap_or(OneDie::Never),
            kinds: Vec::new(),
            kind_of: [[0; 13]; 13],
        };
        rules.sort_throws();
        Ok(rules)
    }
}

/// A tile game with all its settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    game: Game,
    board: Board,
    die: Die,
    pub(super) scoring: Scoring,
    pub(super) max_tiles: Option<u8>,
    pub(super) one_die: OneDie,
    kinds: Vec<ThrowKind>,
    /// By the two faces, with 0 for a die that is not thrown.
    kind_of: [[u8; 13]; 13],
}

impl Rules {
    /// Elimination as it is usually played.
    pub fn elimination() -> Self {
        Game::Elimination.rules().build().expect("the usual rules are valid")
    }

    /// Shut the Box as it is usually played.
    pub fn shut_the_box() -> Self {
        Game::ShutTheBox.rules().build().expect("the usual rules are valid")
    }

    /// Which game this is.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The board that a game starts with.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The die.
    pub fn die(&self) -> Die {
        self.die
    }

    /// The score of a game that ends with these tiles open. Tiles off the board count for nothing.
    pub fn score(&self, open: Tiles) -> u64 {
        let open = Tiles(open.0 & self.board.open().0);
        match self.scoring {
            Scoring::Sum => open.sum().into(),
            Scoring::Digits => {
                open.iter().fold(0, |score, tile| score * if tile < 10 { 10 } else { 100 } + u64::from(tile))
            }
        }
    }

    /// The dice that must be thrown, or `None` where the player chooses.
    pub fn forced_dice(&self, open: Tiles) -> Option<DiceCount> {
        match self.one_die {
            OneDie::LowTotal => Some(self.dice_by_total(open)),
            OneDie::HighShut if open.0 >> self.die.sides() == 0 => None,
            OneDie::Never | OneDie::HighShut => Some(DiceCount::Two),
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
    pub fn apply(&self, mut board: Board, throw: Throw, tiles: Tiles) -> Result<Board, IllegalMove> {
        if tiles.sum() != throw.total() {
            return Err(IllegalMove::WrongTotal { tiles: tiles.sum(), throw: throw.total() });
        }
        match (self.game, throw, self.max_tiles) {
            (Game::Elimination, Throw::Two(a, b), _) if tiles.len() > 1 && Removal::Double.tiles(a, b)? != tiles => {
                Err(IllegalMove::NeitherSumNorFaces)
            }
            (_, _, Some(most)) if tiles.len() > most.into() => Err(IllegalMove::TooMany(most)),
            _ => board.take(tiles).map(|()| board),
        }
    }

    /// The legal moves, in greedy-sum's order: the fewest tiles first, then the highest.
    pub fn moves(&self, open: Tiles, throw: Throw) -> impl Iterator<Item = Tiles> {
        self.kind_of(throw).into_iter().flat_map(move |kind| self.kinds[kind].moves(open))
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

    /// Works out the moves for each throw once, from [`Rules::apply`].
    fn sort_throws(&mut self) {
        let mut by_total = vec![Vec::new(); 2 * usize::from(self.die.sides()) + 1];
        for tiles in self.all_boards() {
            if let Some(sets) = by_total.get_mut(tiles.sum() as usize) {
                sets.push(tiles);
            }
        }
        by_total.iter_mut().for_each(|sets| sets.sort_by_key(|&tiles| (tiles.len(), Reverse(tiles))));

        for throw in [DiceCount::Two, DiceCount::One].into_iter().flat_map(|count| count.throws(self.die)) {
            let sets = by_total[throw.total() as usize].iter().copied();
            let candidates: Vec<Tiles> = sets.filter(|&tiles| self.apply(self.board, throw, tiles).is_ok()).collect();
            let kind = self.kinds.iter().position(|kind| kind.candidates == candidates).unwrap_or_else(|| {
                self.kinds.push(ThrowKind { example: throw, candidates, ways: [0; 2] });
                self.kinds.len() - 1
            });
            self.kinds[kind].ways[throw.count() as usize] += 1;
            let (a, b) = faces(throw);
            self.kind_of[a][b] = kind as u8;
        }
    }

    /// Names a throw by what matters in this game: `2+3` in Elimination, `5` in Shut the Box.
    pub fn name_throw(&self, throw: Throw) -> String {
        match (self.game, throw) {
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

impl fmt::Display for Rules {
    /// Writes the settings as `flag=value`, without the game's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tiles={} sides={} scoring={}", self.board.size(), self.die.sides(), self.scoring)?;
        if self.game == Game::ShutTheBox {
            write!(f, " one-die={}", self.one_die)?;
        }
        self.max_tiles.map_or(Ok(()), |most| write!(f, " max-tiles={most}"))
    }
}
