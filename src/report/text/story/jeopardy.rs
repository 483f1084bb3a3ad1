//! A jeopardy game, told event by event.

use crate::jeopardy::{Effect, Event, First, Keep, Outcome, Position, Roll, Rules, Seat, Throw};
use crate::report::text::{BAD, BOLD, GOOD};
use crate::study::spoken;
use crate::words::{counted, dice_count, sort_by, sort_by_key};

pub struct JeopardyStory<'a> {
    rules: &'a Rules,
    /// By seat. A name that several players share is numbered by their places in the order of play.
    names: [&'static str; 2],
    /// The place of [`Seat::Player`].
    place: usize,
    /// By place.
    scores: Vec<i32>,
    turns: u32,
    last_throw: Throw,
}

impl<'a> JeopardyStory<'a> {
    pub fn new(rules: &'a Rules, names: [&'static str; 2]) -> Self {
        let Position { score, opponent } = rules.opening();
        let scores = (0..rules.players()).map(|place| if place == 0 { score } else { opponent }).collect();
        Self { rules, names, place: 0, scores, turns: 0, last_throw: Throw::default() }
    }

    /// Whose turn it is.
    pub fn mover(&self) -> String {
        self.name(self.moving())
    }

    /// Everyone, by place.
    pub fn cast(&self) -> impl Iterator<Item = String> {
        (0..self.scores.len()).map(|place| self.name(place))
    }

    fn moving(&self) -> usize {
        self.turns.saturating_sub(1) as usize % self.scores.len()
    }

    fn name(&self, place: usize) -> String {
        let name = self.names[usize::from(place != self.place)];
        let is_shared = self.names[0] == self.names[1] || place != self.place && self.scores.len() > 2;
        if is_shared { format!("{name} {}", place + 1) } else { name.into() }
    }

    pub fn tell(&mut self, seat: Seat, event: Event) -> String {
        let name = self.mover();
        let lost = |total| if total > 0 { format!(" The turn total of {total} is lost.") } else { String::new() };
        match event {
            Event::Seated(place) => {
                self.place = place;
                format!("\nThe order of play: {}.", self.cast().collect::<Vec<_>>().join(", "))
            }
            Event::Started(position) => self.start_turn(seat, position),
            Event::Rolled { roll: Roll::Adds(face), total } => format!("  {name} rolled {face}. Turn total: {total}."),
            Event::Rolled { roll: Roll::Bust(face), total } => {
                format!("  {name} rolled {face}. {BAD}Bust!{BAD:#}{}", lost(total))
            }
            Event::Thrown { throw, effect, total } => {
                self.last_throw = throw;
                let end = match effect {
                    Effect::Bust => format!(" {BAD}Bust!{BAD:#}{}", lost(total)),
                    Effect::Wipe => format!(" {BAD}Wiped out!{BAD:#} The score goes back to {}.", self.rules.start()),
                    Effect::Scores(_) => String::new(),
                };
                format!("  {name} threw {}.{end}", spoken(self.rules, throw.faces()))
            }
            Event::Scored { option, total, strikes, must_throw } => {
                let is_varied = self.rules.stages().iter().any(|stage| stage.dice != option.dice);
                let dice = is_varied.then(|| format!(" {} to throw.", dice_count(option.dice)));
                let strikes = (strikes > 0).then(|| format!(" {}.", counted(strikes.into(), "strike")));
                let again = must_throw.then(|| " Another throw must follow.".into());
                let more: String = [strikes, dice, again].into_iter().flatten().collect();
                format!("  {} Turn total: {total}.{more}", self.scoring(&option))
            }
            Event::Held(total) => format!("  {GOOD}{name} held at {total}.{GOOD:#}"),
            Event::Ended { gain, position } => {
                let moving = self.moving();
                self.scores[moving] = position.score;
                if self.rules.steals() {
                    self.scores[1 - moving] = position.opponent;
                }
                format!(
                    "  {name} {} {gain}. {}",
                    if self.rules.steals() { "stole" } else { "scored" },
                    self.standings()
                )
            }
        }
    }

    fn start_turn(&mut self, seat: Seat, position: Position) -> String {
        let mut opening = String::new();
        if self.turns == 0 && self.scores.len() == 2 {
            self.place = seat as usize;
            let is_tossed = self.rules.first() == First::Random && self.names[0] != self.names[1];
            let toss = if is_tossed { "won the toss and " } else { "" };
            let head_start =
                if self.scores[0] == self.scores[1] { String::new() } else { format!(" {}", self.standings()) };
            opening = format!("\n{} {toss}will move first.{head_start}\n", self.name(0));
        }
        self.turns += 1;
        let is_reply = position.opponent >= self.rules.goal();
        let reply = if is_reply { format!(", in reply: {} must be beaten", position.opponent) } else { String::new() };
        format!("{opening}\n{BOLD}Turn {}: {}{BOLD:#}{reply}", self.turns, self.mover())
    }

    fn scoring(&self, option: &Keep) -> String {
        match self.rules.dice_of(self.last_throw, option).filter(|_| option.kept > 0) {
            Some(kept) => format!("{} kept {}, for {}.", self.mover(), spoken(self.rules, kept.faces()), option.points),
            None => format!("That adds {}.", option.points),
        }
    }

    /// The player's score, and then the others' in the order of play.
    fn standings(&self) -> String {
        let mut places: Vec<usize> = (0..self.scores.len()).collect();
        sort_by_key(&mut places, |&place| place != self.place && self.names[0] != self.names[1]);
        let scores: Vec<String> = places.iter().map(|&it| format!("{} {}", self.name(it), self.scores[it])).collect();
        if scores.len() == 1 {
            format!("Score: {}.", self.scores[0])
        } else {
            format!("Scores: {}.", scores.join(", "))
        }
    }

    pub fn ending(&self, outcome: &Outcome) -> String {
        let ([mine, theirs], turns) = (outcome.scores, counted(outcome.turns.into(), "turn"));
        let (winner, mut scores) = (self.name(outcome.best_place.into()), self.scores.clone());
        sort_by(&mut scores, |a, b| b.cmp(a));
        let result = match (outcome.winner, &scores[..]) {
            (Some(_), [best, next, ..]) if best == next => format!("{winner} won by getting to {best} first,"),
            (Some(_), [best, next, ..]) => format!("{winner} won, {best} to {next},"),
            (Some(_), _) => format!("{winner} reached {mine}"),
            (None, [_]) => format!("The game is unfinished, at {mine},"),
            (None, _) => format!("The game is unfinished, at {mine} to {theirs},"),
        };
        format!("\n{BOLD}{result} after {turns}.{BOLD:#}")
    }
}
