//! A tile game in progress, for a person, a learner or a replay.

use std::sync::Arc;

use sim_engine::tiles::{self as engine, Board, Decision, DiceCount, Event, FaceMove, Pick, Player, Policy, Removal};
use sim_engine::tiles::{Rules, Throw, Tiles};

use super::advice::{self, TilePosition};
use super::words;
use crate::family::{AnyPolicy, GameState, Narrator, Observable, Playable, Situation, Voice};
use crate::model::{self, Colours, Due, GameEnd, Observed, Offer, Position, Record, Scene, Side, Verb, Wording};
use crate::words::grouped;
use crate::{Dice, Result, Watcher, typed};

impl Playable for Rules {
    fn start(&self, [policy, _]: [Option<&AnyPolicy>; 2], _max_turns: u32) -> Box<dyn GameState> {
        let fixed =
            Fixed { rules: self.clone(), policy: policy.map(AnyPolicy::get).cloned(), actions: self.decisions() };
        Box::new(InProgress { fixed: fixed.into(), game: engine::State::new(self), last: None })
    }

    fn situation(&self, position: &Position, _game: &str, _watcher: &dyn Watcher) -> Result<Box<dyn Situation>> {
        Ok(Box::new(TilePosition::read(self, position)?))
    }

    fn wording(&self, _about: &str) -> Wording {
        words::wording(self)
    }

    fn typed_faces(&self, text: &str) -> Result<Vec<u8>> {
        typed::faces(self.die(), text)
    }
}

#[derive(Clone)]
struct InProgress {
    fixed: Arc<Fixed>,
    game: engine::State,
    last: Option<Event>,
}

struct Fixed {
    rules: Rules,
    /// `None` for a person.
    policy: Option<Policy>,
    actions: Vec<Decision>,
}

impl InProgress {
    fn open(&self) -> Tiles {
        self.game.board().open()
    }

    /// The throw that a move must fit.
    fn throw(&self) -> Option<Throw> {
        if let engine::Due::Move(throw) = self.game.due() { Some(throw) } else { None }
    }

    fn action(&self, decision: Decision) -> usize {
        self.fixed.actions.iter().take_while(|&&action| action != decision).count()
    }

    fn score(&self) -> u64 {
        self.fixed.rules.score(self.open())
    }
}

impl GameState for InProgress {
    fn copy(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn due(&self) -> Due {
        match self.game.due() {
            engine::Due::Over => Due::Over(GameEnd::with_score(self.score())),
            engine::Due::Dice | engine::Due::Move(_) if self.fixed.policy.is_none() => Due::Choice,
            _ => Due::Event,
        }
    }

    fn advance(&mut self, dice: &mut Dice) -> Result<()> {
        let Fixed { rules, policy, .. } = &*self.fixed;
        let board = self.game.board();
        match (self.game.due(), policy.as_ref()) {
            (engine::Due::Dice, Some(mut policy)) => self.game.throw(policy.dice(board)?)?,
            (engine::Due::Move(throw), Some(mut policy)) => self.game.take(rules, policy.pick(board, throw)?, dice)?,
            _ => {}
        }
        self.last = Some(self.game.advance(rules, dice)?);
        Ok(())
    }

    fn choose(&mut self, action: usize, dice: &mut Dice) -> Result<()> {
        match self.fixed.actions[action] {
            Decision::Take(tiles) => self.game.take(&self.fixed.rules, Pick::Move(tiles), dice),
            Decision::Throw(count) => self.game.throw(count),
        }
    }

    fn allowed(&self) -> Vec<usize> {
        match self.game.due() {
            engine::Due::Dice => {
                [DiceCount::Two, DiceCount::One].map(|count| self.action(Decision::Throw(count))).into()
            }
            engine::Due::Move(throw) => {
                self.fixed.rules.moves(self.open(), throw).map(|tiles| self.action(Decision::Take(tiles))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn scene(&self) -> Scene {
        let offer = |action: usize| match self.fixed.actions[action] {
            Decision::Take(tiles) => Offer {
                pieces: tiles.iter().map(|tile| tile.to_string()).collect(),
                ..Offer::new(Verb::Take, self.choice(action))
            },
            _ => Offer::new(Verb::Throw, self.choice(action)),
        };
        let thrown = if let Some(Event::Thrown(throw)) = self.last { Some(throw) } else { None };
        let open = self.fixed.rules.board().open().iter().map(|tile| self.open().contains(tile)).collect();
        Scene {
            scores: vec![self.score() as i64],
            sides: vec![Side::Player],
            mover: 0,
            turn: self.game.turn_number(),
            dice: thrown.into_iter().flat_map(Throw::faces).map(|face| face.to_string()).collect(),
            to_throw: self.game.dice_to_throw().map(|count| if count == DiceCount::One { 1 } else { 2 }),
            offers: self.allowed().into_iter().filter(|_| self.due() == Due::Choice).map(offer).collect(),
            winners: Vec::new(),
            passes_dice: false,
            board: model::Board::Tiles { open },
        }
    }

    fn arrange(&mut self, position: &Position) -> Result<()> {
        self.game = engine::State::at(advice::board(&self.fixed.rules, position.numbers("open")?)?);
        self.last = None;
        Ok(())
    }

    fn correct(&mut self, correction: &Position) -> Result<()> {
        let rules = &self.fixed.rules;
        self.game = self.game.on(rules, advice::board(rules, correction.numbers("open")?)?);
        Ok(())
    }

    fn situation(&self) -> Box<dyn Situation> {
        Box::new(TilePosition { rules: self.fixed.rules.clone(), open: self.open(), throw: self.throw() })
    }
}

impl Observable for InProgress {
    fn actions(&self) -> Vec<String> {
        let verb = |action: &Decision| if matches!(action, Decision::Take(_)) { "take" } else { "throw" };
        self.fixed.actions.iter().map(|action| format!("{} {action}", verb(action))).collect()
    }

    fn worst_end(&self) -> GameEnd {
        let rules = &self.fixed.rules;
        GameEnd::with_score(rules.positions().map(|open| rules.score(open)).max().unwrap_or(0))
    }

    /// 1 for each open tile, and then the faces, where 0 is a die that was not thrown.
    fn fields(&self) -> Vec<Observed> {
        let rules = &self.fixed.rules;
        let tiles = rules.board().open().iter().map(|tile| Observed::new(format!("tile_{tile}"), 0, 1));
        tiles.chain(["die_1", "die_2"].map(|die| Observed::new(die, 0, rules.die().sides().into()))).collect()
    }

    fn observation(&self) -> Vec<i32> {
        let tiles = self.fixed.rules.board().open().iter().map(|tile| self.open().contains(tile).into());
        let faces = self.throw().into_iter().flat_map(Throw::faces).chain([0, 0]).take(2);
        tiles.chain(faces.map(i32::from)).collect()
    }
}

impl Narrator for InProgress {
    fn choice(&self, action: usize) -> String {
        self.fixed.actions[action].to_string()
    }

    fn prompt(&self) -> String {
        let prompt = match (self.throw(), self.fixed.rules.face_move()) {
            (None, _) => "One die or two? [1/2]",
            (_, Some(FaceMove::One)) => "Which tile?",
            (_, Some(_)) => "D or S?",
            (_, None) => "Which tiles?",
        };
        prompt.into()
    }

    fn understand(&self, typed: &str) -> Result<usize, String> {
        Ok(self.action(match self.throw() {
            Some(throw) => Decision::Take(typed_move(&self.fixed.rules, self.game.board(), throw, typed)?),
            None => Decision::Throw(typed.parse().map_err(|_| "Type 1 or 2, ? for advice or q to leave.")?),
        }))
    }

    fn sentence(&self, voice: Voice) -> Option<String> {
        let name = &voice.names[0];
        match self.last? {
            Event::Thrown(throw @ Throw::One(_)) => Some(format!("{name} threw {throw}.")),
            Event::Thrown(throw) => Some(format!("{name} threw {throw}, making {}.", throw.total())),
            Event::Took(tiles) => Some(format!("{name} took {tiles}.")),
            _ => None,
        }
    }

    fn transcript(&self, voice: Voice) -> String {
        self.sentence(voice).unwrap_or_else(|| format!("\n{}", coloured(self.game.board(), voice.colours)))
    }

    fn records(&self) -> Vec<Record> {
        let record = |event| Record { turn: self.game.turn_number(), event, ..Record::default() };
        match self.last {
            Some(Event::Thrown(throw)) => {
                let dice = throw.faces().map(Into::into).collect();
                vec![Record { open: Some(self.open().iter().collect()), dice: Some(dice), ..record("throw") }]
            }
            Some(Event::Took(tiles)) => vec![Record { choice: Some(tiles.to_string()), ..record("choice") }],
            _ => Vec::new(),
        }
    }

    fn ending(&self, Voice { colours, .. }: Voice) -> String {
        let Colours { bold, good, .. } = colours;
        let why = match self.open().is_empty() {
            true => format!("\n{}\n{good}The board is clear!{good:#}", coloured(self.game.board(), colours)),
            false => "No move is left.".into(),
        };
        format!("{why}\n\n{bold}Score: {}{bold:#}", grouped(self.score()))
    }
}

fn coloured(board: Board, Colours { good, dim, .. }: Colours) -> String {
    board.to_string().replace('E', &format!("{good}E{good:#}")).replace('X', &format!("{dim}X{dim:#}"))
}

/// The legal move that was typed, or why it is none.
fn typed_move(rules: &Rules, board: Board, throw: Throw, answer: &str) -> Result<Tiles, String> {
    let retry = |how: &str| Err(format!("Type {how}, ? for advice or q to leave."));
    let tiles = match (rules.face_move(), answer.parse::<Removal>(), typed::list(answer)) {
        (_, _, Ok(tiles)) => Tiles::new(tiles),
        (Some(FaceMove::One), ..) => return retry("the number of one tile"),
        (Some(_), Ok(removal), _) => rules.removal(board.open(), throw, removal),
        (Some(_), ..) => return retry("D for both dice, S for the sum"),
        (None, ..) => return retry(&format!("tiles that add up to {}", throw.total())),
    };
    let legal = tiles.and_then(|tiles| rules.apply(board, throw, tiles).map(|_| tiles));
    legal.map_err(|why| format!("Not allowed: {why}."))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn only_a_legal_move_is_accepted(
            elimination: bool, gone in 1..=9_u8, a in 1..=6_u8, b in 1..=6_u8, typed in "[ds]|[0-9 ,+]{0,5}|\\PC{0,9}",
        ) {
            let rules = if elimination { Rules::elimination() } else { Rules::shut_the_box() };
            let (mut board, throw) = (rules.board(), Throw::Two(a, b));
            board.take(Tiles::new([gone]).unwrap()).unwrap();
            let legal: Vec<Tiles> = rules.moves(board.open(), throw).collect();
            prop_assert!(typed_move(&rules, board, throw, &typed).ok().is_none_or(|tiles| legal.contains(&tiles)));
            for tiles in legal {
                for separator in ["+", " ", ", "] {
                    let typed = tiles.to_string().replace('+', separator);
                    prop_assert_eq!(typed_move(&rules, board, throw, &typed), Ok(tiles));
                }
            }
        }
    }
}
