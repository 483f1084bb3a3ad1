//! A scripted game in progress, for a person, a learner or a replay.

use std::sync::{Arc, OnceLock};

use sim_engine::scripted::{self as engine, Event, Observer, Outcome, Spot, State};

use super::advice::Asked;
use super::{Scripted, story};
use crate::family::{AnyPolicy, GameState, Narrator, Observable, Playable, Situation, Voice};
use crate::model::{Board, Colours, Contest, Due, Finish, GameEnd, Observed, Offer, Position, Record, Scene, Side};
use crate::model::{Verb, Wording};
use crate::words::{listed, printable};
use crate::{Cell, Dice, Error, Key, Result, Watcher, typed};

impl Playable for Scripted {
    fn start(&self, seats: [Option<&AnyPolicy>; 2], max_turns: u32) -> Box<dyn GameState> {
        let state = State::new(&self.rules, seats.map(|policy| policy.map(AnyPolicy::get)), max_turns);
        Box::new(InProgress { game: self.clone(), state, last: Event::default(), observer: Arc::default() })
    }

    fn situation(&self, position: &Position, _game: &str, watcher: &dyn Watcher) -> Result<Box<dyn Situation>> {
        let spot =
            Spot::find(&self.rules, position.get("at").unwrap_or_default(), watcher).map_err(|error| match error {
                Error::Setting(_) | Error::Position(_) => error.about(Key::Option("at")),
                fault => self.blame(fault),
            })?;
        Ok(Box::new(Asked { game: self.clone(), spot: Some(spot) }))
    }

    fn wording(&self, about: &str) -> Wording {
        let best = if self.rules.low_wins() { "lowest" } else { "highest" };
        let (aim, rule) = match self.rules.players() {
            1 => (format!("get the {best} score"), format!("The aim is the {best} score.")),
            _ => (String::new(), format!("The {best} score wins.")),
        };
        let about =
            Some(about).filter(|about| !about.is_empty()).map(|about| format!("{}.", about.trim_end_matches('.')));
        let mut rules: Vec<String> = about.into_iter().chain([rule]).collect();
        let instructions = format!("{}\nAnswer each question with one of its options.\n", rules.join(" "));
        let numbers = self.rules.constants().iter().filter(|it| it.name != "PLAYERS" && it.text.parse::<f64>().is_ok());
        let settings = listed(numbers.map(|it| format!("`{}` is {}", it.name, it.text)));
        rules.extend((!settings.is_empty()).then(|| format!("Here, {settings}.")));
        Wording { rules, aim, instructions }
    }

    /// Each is the number of a side, from 1.
    fn typed_faces(&self, text: &str) -> Result<Vec<u8>> {
        typed::list(text).map_err(|why| Error::setting(why.to_string()))
    }
}

#[derive(Clone)]
struct InProgress {
    game: Scripted,
    state: State,
    last: Event,
    observer: Arc<OnceLock<Observer>>,
}

impl InProgress {
    fn side(&self, player: usize) -> Side {
        if player == self.state.seat() { Side::Player } else { Side::Opponent }
    }

    fn end(&self) -> Option<engine::Ending> {
        if let engine::Due::Over(ending) = self.state.due() { Some(ending) } else { None }
    }

    /// Until the end, they are what has been gained, or a variable `scores` that has a number for each player.
    fn scores(&self, position: &engine::Position) -> Option<Vec<i64>> {
        let players = self.game.rules.players();
        if let Some(scores) = self.end().and_then(engine::Ending::scores) {
            return Some((0..players).map(|player| scores.of(player)).collect());
        } else if self.state.gained() != 0 {
            return Some(vec![self.state.gained()]);
        }
        let (_, text) = position.variables.iter().find(|(name, _)| name == "scores")?;
        serde_json::from_str::<Vec<i64>>(text).ok().filter(|scores| scores.len() == players)
    }

    fn offer(&self, position: &engine::Position, place: usize) -> Offer {
        let pieces = vec![story::option(position, place)];
        Offer { words: format!("#{}", place + 1), pieces, ..Offer::new(Verb::Answer, position.options[place].clone()) }
    }
}

impl GameState for InProgress {
    fn copy(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn deal(&mut self, dice: &mut Dice) {
        self.state.deal(dice);
    }

    fn due(&self) -> Due {
        match self.end() {
            Some(ending) => Due::Over(self.game.game_end(Outcome { seat: self.state.seat(), ending, choices: 0 })),
            None if self.state.waits() => Due::Choice,
            None => Due::Event,
        }
    }

    fn advance(&mut self, dice: &mut Dice) -> Result<()> {
        self.last = self.state.advance(dice).map_err(|error| self.game.blame(error))?;
        Ok(())
    }

    fn allowed(&self) -> Vec<usize> {
        (0..self.state.options()).collect()
    }

    fn choose(&mut self, action: usize, _dice: &mut Dice) -> Result<()> {
        self.state.choose(action)
    }

    fn scene(&self) -> Scene {
        let (rules, position) = (&self.game.rules, self.state.position());
        let scores = self.scores(&position);
        let to_throw = if let engine::Due::Throw(count) = self.state.due() { count.try_into().ok() } else { None };
        let last_mover = self.last.choice.as_ref().and_then(|(position, _)| position.player);
        let is_asked = matches!(self.state.due(), engine::Due::Question(_));
        Scene {
            scores: scores.clone().unwrap_or_else(|| vec![0; rules.players()]),
            sides: (0..rules.players()).map(|player| self.side(player)).collect(),
            mover: position.player.or(last_mover).unwrap_or(0),
            turn: self.state.events(),
            dice: self
                .last
                .throws
                .iter()
                .filter(|it| !it.is_draw)
                .flat_map(|it| &it.faces)
                .map(|face| printable(face))
                .collect(),
            to_throw,
            offers: self
                .allowed()
                .into_iter()
                .filter(|_| self.state.waits())
                .map(|place| self.offer(&position, place))
                .collect(),
            winners: self.end().filter(|_| rules.players() > 1).map(|it| it.winners(rules)).unwrap_or_default(),
            passes_dice: false,
            board: Board::Program {
                question: is_asked.then_some(position.question),
                variables: position.variables,
                has_scores: scores.is_some(),
                sides: self.state.sides(),
                is_in_mid_throw: to_throw.is_some() && !self.last.throws.is_empty() && self.last.said.is_empty(),
            },
        }
    }

    fn situation(&self) -> Box<dyn Situation> {
        Box::new(Asked { game: self.game.clone(), spot: self.state.spot() })
    }
}

impl Observable for InProgress {
    fn prepare(&self) -> Result<()> {
        let observer = Observer::new(&self.game.rules).map_err(|error| self.game.blame(error))?;
        self.observer.get_or_init(|| observer);
        Ok(())
    }

    fn actions(&self) -> Vec<String> {
        self.observer.get().map(|observer| observer.actions.clone()).unwrap_or_default()
    }

    fn fields(&self) -> Vec<Observed> {
        let fields = self.observer.get().into_iter().flat_map(|observer| &observer.fields);
        fields.map(|(name, least, most)| Observed::new(name, *least, *most)).collect()
    }

    fn observation(&self) -> Vec<i32> {
        self.observer.get().map(|observer| self.state.observe(observer)).unwrap_or_default()
    }

    fn worst_end(&self) -> GameEnd {
        let lost = Contest { finish: Finish::Lost, first: self.side(0), turns: None, opponent_score: None };
        let score = self.observer.get().map(|observer| observer.worst_score);
        GameEnd { score, contest: (self.game.rules.players() > 1).then_some(lost) }
    }
}

impl Narrator for InProgress {
    fn choice(&self, action: usize) -> String {
        self.state.position().options.swap_remove(action)
    }

    fn prompt(&self) -> String {
        story::prompt(&self.state.position())
    }

    fn understand(&self, typed: &str) -> Result<usize, String> {
        story::understand(&self.state.position(), typed)
    }

    fn sentence(&self, voice: Voice) -> Option<String> {
        Some(story::lines(&self.last, self.state.gained(), voice.names).join(" ")).filter(|text| !text.is_empty())
    }

    fn transcript(&self, voice @ Voice { names, colours: Colours { dim, .. } }: Voice) -> String {
        let mut lines = story::lines(&self.last, self.state.gained(), voice.names);
        if let engine::Due::Question(player) = self.state.due() {
            let who = if names.len() > 1 { format!("{}, as player {player}", names[player]) } else { "Now".into() };
            lines.push(format!("\n{dim}{who}: {}{dim:#}", printable(&self.state.position().to_string())));
        }
        lines.join("\n")
    }

    fn records(&self) -> Vec<Record> {
        let Event { choice, throws, said, gained } = &self.last;
        let record = |event| Record { turn: self.state.events(), event, ..Record::default() };
        let choice = choice.iter().map(|(position, place)| Record {
            player: position.player.map(|player| self.side(player).name()),
            seat: position.player.map(|player| player + 1),
            question: Some(position.question.clone()),
            position: Some(position.to_string()),
            choice: Some(position.options[*place].clone()),
            ..record("choice")
        });
        let throws = throws.iter().map(|throw| Record {
            dice: Some(throw.faces.iter().map(|face| Cell::of_name(face)).collect()),
            ..record(if throw.is_draw { "draw" } else { "throw" })
        });
        let said = said.iter().map(|text| Record { text: Some(text.clone()), ..record("say") });
        let gain = (*gained != 0).then(|| Record { gain: Some(*gained), ..record("gain") });
        choice.chain(throws).chain(said).chain(gain).collect()
    }

    fn ending(&self, voice: Voice) -> String {
        self.end().map(|ending| story::ending(&self.game.rules, ending, voice)).unwrap_or_default()
    }
}
