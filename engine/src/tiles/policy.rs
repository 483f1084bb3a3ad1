//! A strategy's answers, kept in a table.

use super::throw::ThrowKind;
use super::{Board, DiceCount, Pick, Player, Rules, Strategy, Throw, Tiles};
use crate::run::try_map;
use crate::{Error, Result};

/// What a strategy does in every position that it can reach. Equal policies play identically.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    rules: Rules,
    /// By the open tiles. `None` where play never leads, and for the cleared board.
    rows: Vec<Option<Row>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub open: Tiles,
    pub count: DiceCount,
    /// By kind of throw. `None` where there is no move.
    picks: Box<[Option<Pick>]>,
}

impl Row {
    fn ask(rules: &Rules, strategy: &dyn Strategy, open: Tiles) -> Result<Self> {
        let count = ask_dice(rules, strategy, open)?;
        let (mut picks, mut moves) = (vec![None; rules.kinds().len()], Vec::new());
        for (number, kind) in rules.kinds_with(count) {
            moves.clear();
            moves.extend(kind.moves(open));
            picks[number] = match moves[..] {
                [] => None,
                [only] => Some(Pick::Move(only)),
                _ => Some(ask_move(rules, strategy, open, kind, &moves)?),
            };
        }
        Ok(Self { open, count, picks: picks.into() })
    }

    /// The boards that a kind of throw may lead to, all equally likely. With none, the game ends.
    #[inline]
    pub fn next<'a>(&'a self, rules: &'a Rules, kind: usize) -> impl Iterator<Item = Tiles> + Clone {
        let (mut chosen, mut any) = match self.picks[kind] {
            Some(Pick::Move(tiles)) => (Some(tiles), None),
            Some(Pick::Any) => (None, Some(rules.kinds()[kind].moves(self.open))),
            None => (None, None),
        };
        std::iter::from_fn(move || chosen.take().or_else(|| any.as_mut()?.next()).map(|tiles| self.open.without(tiles)))
    }
}

pub(super) fn ask_dice(rules: &Rules, strategy: &dyn Strategy, open: Tiles) -> Result<DiceCount> {
    let chosen = rules.forced_dice(open).map_or_else(|| strategy.dice(open), |forced| Ok(Some(forced)));
    let position = || format!("open tiles {open}, before the throw");
    Ok(chosen.map_err(|cause| Error::Strategy { position: position(), cause })?.unwrap_or(rules.dice_by_total(open)))
}

pub(super) fn ask_move(
    rules: &Rules,
    strategy: &dyn Strategy,
    open: Tiles,
    kind: &ThrowKind,
    moves: &[Tiles],
) -> Result<Pick> {
    let checked = strategy.choose(open, moves).and_then(|pick| match pick {
        Pick::Move(tiles) if !moves.contains(&tiles) => Err(illegal(tiles, moves).into()),
        _ => Ok(pick),
    });
    let position = || format!("open tiles {open}, throw {}", rules.name_throw(kind.example));
    checked.map_err(|cause| Error::Strategy { position: position(), cause })
}

pub(super) fn illegal(tiles: Tiles, moves: &[Tiles]) -> String {
    let moves: Vec<String> = moves.iter().map(Tiles::to_string).collect();
    let legal =
        if moves.is_empty() { "there is none".into() } else { format!("the legal ones are {}", moves.join(", ")) };
    format!("taking {tiles} is an illegal move: {legal}")
}

impl Policy {
    /// Asks `strategy` about each real choice that its own play can lead to.
    pub fn new(rules: &Rules, strategy: &dyn Strategy) -> Result<Self> {
        let mut rows = vec![None; rules.board_count()];
        let mut seen = vec![false; rules.board_count()];
        let mut frontier = vec![rules.board().open()];
        while !frontier.is_empty() {
            let asked = try_map(&std::mem::take(&mut frontier), |&open| Row::ask(rules, strategy, open))?;
            for row in asked {
                for (kind, _) in rules.kinds_with(row.count) {
                    for next in row.next(rules, kind) {
                        if !next.is_empty() && !std::mem::replace(&mut seen[next.index()], true) {
                            frontier.push(next);
                        }
                    }
                }
                let open = row.open;
                rows[open.index()] = Some(row);
            }
        }
        Ok(Self { rules: rules.clone(), rows })
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The boards that play can lead to, each before all that follow from it.
    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.rows.iter().rev().flatten()
    }

    /// Whether any choice is left to chance.
    pub(super) fn gambles(&self) -> bool {
        self.rows().any(|row| row.picks.contains(&Some(Pick::Any)))
    }

    fn row(&self, board: Board) -> Result<&Row> {
        self.rows.get(board.open().index()).and_then(Option::as_ref).ok_or_else(other_rules)
    }
}

fn other_rules() -> Error {
    Error::setting("the policy was made for other rules")
}

impl Player for &Policy {
    fn dice(&mut self, board: Board) -> Result<DiceCount> {
        Ok(self.row(board)?.count)
    }

    #[inline]
    fn pick(&mut self, board: Board, throw: Throw) -> Result<Pick> {
        Ok(self.row(board)?.picks[self.rules.kind_of(throw).ok_or_else(other_rules)?].unwrap_or(Pick::Any))
    }
}
