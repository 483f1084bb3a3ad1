//! A jeopardy game, told event by event.

use sim_engine::jeopardy::{Effect, Ending, Event, First, HotDice, Keep, Outcome, Position, Roll, Rules, Seat, State};

use super::advice::spoken;
use crate::family::Voice;
use crate::model::{Colours, Record};
use crate::words::{counted, dice_count, grouped};
use crate::{Cell, Value};

/// The game is as the event that is told has left it.
pub struct Story<'a> {
    pub rules: &'a Rules,
    pub game: &'a State,
    pub voice: Voice<'a>,
    pub are_all_people: bool,
}

impl Story<'_> {
    fn name(&self, place: usize) -> &str {
        &self.voice.names[place]
    }

    fn mover(&self) -> &str {
        self.name(self.game.mover())
    }

    pub fn sentence(&self, event: Event) -> Option<String> {
        let Colours { good, bad, .. } = self.voice.colours;
        let name = self.mover();
        let bust = |total| {
            let lost = if total > 0 { format!(" The turn total of {total} is lost.") } else { String::new() };
            format!(" {bad}Bust!{bad:#}{lost}")
        };
        Some(match event {
            Event::Rolled { roll: Roll::Adds(face), .. } => format!("{name} rolled {face}."),
            Event::Rolled { roll: Roll::Bust(face), total } => format!("{name} rolled {face}.{}", bust(total)),
            Event::Thrown { throw, effect, total } => {
                let end = match effect {
                    Effect::Bust => bust(total),
                    Effect::Wipe => format!(" {bad}Wiped out!{bad:#} The score goes back to {}.", self.rules.start()),
                    Effect::Scores(_) => String::new(),
                };
                let faces = spoken(self.rules, throw.faces());
                let has_words = faces.contains(char::is_alphabetic);
                format!("{name} threw {}.{end}", if has_words { faces.replace(' ', ", ") } else { faces })
            }
            Event::Scored { option, .. } => self.scoring(&option),
            Event::Held(total) => format!("{good}{name} held at {total}.{good:#}"),
            Event::Ended { gain, .. } => {
                format!("{name} {} {gain}.", if self.rules.steals() { "stole" } else { "scored" })
            }
            _ => return None,
        })
    }

    pub fn transcript(&self, event: Event) -> String {
        let standing = match event {
            Event::Seated(_) => return format!("\nThe order of play: {}.", self.voice.names.join(", ")),
            Event::Started(position) => return self.start_turn(position),
            Event::Rolled { roll: Roll::Adds(_), total } => format!(" Turn total: {total}."),
            Event::Scored { option, total, strikes, must_throw } => {
                let is_varied = self.rules.stages().iter().any(|stage| stage.dice != option.dice);
                let dice = is_varied.then(|| format!(" {} to throw.", dice_count(option.dice)));
                let strikes = (strikes > 0).then(|| format!(" {}.", counted(strikes.into(), "strike")));
                let again = must_throw.then(|| " Another throw must follow.".into());
                let more: String = [strikes, dice, again].into_iter().flatten().collect();
                format!(" Turn total: {total}.{more}")
            }
            Event::Ended { .. } => format!(" {}", self.standings()),
            _ => String::new(),
        };
        format!("  {}{standing}", self.sentence(event).unwrap_or_default())
    }

    fn start_turn(&self, position: Position) -> String {
        let bold = self.voice.colours.bold;
        let mut opening = String::new();
        if let (1, &[first, second]) = (self.game.turn_number(), &self.game.scores()[..]) {
            let is_tossed = self.rules.first() == First::Random && !self.are_all_people;
            let toss = if is_tossed { "won the toss and " } else { "" };
            let head_start = if first == second { String::new() } else { format!(" {}", self.standings()) };
            opening = format!("\n{} {toss}will move first.{head_start}\n", self.name(0));
        }

        let is_reply = position.opponent >= self.rules.goal();
        let reply = if is_reply { format!(", in reply: {} must be beaten", position.opponent) } else { String::new() };
        format!("{opening}\n{bold}Turn {}: {}{bold:#}{reply}", self.game.turn_number(), self.mover())
    }

    fn scoring(&self, option: &Keep) -> String {
        match self.rules.dice_of(self.game.last_throw(), option).filter(|_| option.kept > 0) {
            Some(kept) => format!("{} kept {}, for {}.", self.mover(), spoken(self.rules, kept.faces()), option.points),
            None => format!("That adds {}.", option.points),
        }
    }

    /// The player's score, and then the others' in the order of play.
    fn standings(&self) -> String {
        let mut scores: Vec<(usize, i32)> = self.game.scores().into_iter().enumerate().collect();
        if let [(_, only)] = scores[..] {
            return format!("Score: {only}.");
        }
        scores.sort_by_key(|&(place, _)| self.game.seat(place) == Seat::Opponent && !self.are_all_people);
        let scores: Vec<String> =
            scores.iter().map(|&(place, score)| format!("{} {score}", self.name(place))).collect();
        format!("Scores: {}.", scores.join(", "))
    }

    pub fn ending(&self, outcome: &Outcome) -> String {
        let bold = self.voice.colours.bold;
        let [mine, theirs] = outcome.scores;
        let turns = counted(outcome.turns.into(), "turn");
        let winner = self.name(outcome.best_place.into());
        let mut scores = self.game.scores();
        scores.sort_by(|a, b| b.cmp(a));
        let result = match (outcome.winner, &scores[..]) {
            (Some(_), [best, next, ..]) if best == next => format!("{winner} won by getting to {best} first,"),
            (Some(_), [best, next, ..]) => format!("{winner} won, {best} to {next},"),
            (Some(_), _) => format!("{winner} reached {mine}"),
            (None, [_]) => format!("The game is unfinished, at {mine},"),
            (None, _) => format!("The game is unfinished, at {mine} to {theirs},"),
        };
        format!("\n{bold}{result} after {turns}.{bold:#}")
    }
}

/// An event of `game` as a replay's JSON has it, after any choice to roll on a total.
pub fn records(game: &State, rolled_on: Option<u32>, event: Event) -> Vec<Record> {
    let rules = game.turn().rules();
    let player = Some(game.seat(game.mover()).name());
    let base =
        |event| Record { turn: game.turn_number(), player, seat: Some(game.mover() + 1), event, ..Record::default() };
    let choice = |word: &str, total| Record { choice: Some(word.into()), total: Some(total), ..base("choice") };
    let dice = |faces: &[u8]| Some(faces.iter().map(|&face| Cell::of_name(rules.face_name(face))).collect());
    let throw = |faces: &[u8], effect| Record { dice: dice(faces), effect, ..base("throw") };
    let adds = |faces: &[u8], points, total| Record { points: Some(points), total: Some(total), ..throw(faces, None) };
    let record = match event {
        Event::Rolled { roll: Roll::Adds(face), total } => Some(adds(&[face], face.into(), total)),
        Event::Rolled { roll: Roll::Bust(face), .. } => Some(throw(&[face], Some("bust"))),
        Event::Thrown { throw: thrown, effect, total } => Some(match effect {
            Effect::Bust => throw(thrown.faces(), Some("bust")),
            Effect::Wipe => throw(thrown.faces(), Some("wipe")),
            Effect::Scores(Some(only)) if only.kept == 0 => {
                adds(thrown.faces(), only.points, total.saturating_add(only.points))
            }
            _ => throw(thrown.faces(), None),
        }),
        Event::Scored { option, total, .. } => {
            let kept = rules.dice_of(game.last_throw(), &option).filter(|_| option.kept > 0);
            kept.map(|kept| Record { dice: dice(kept.faces()), points: Some(option.points), ..choice("keep", total) })
        }
        Event::Held(total) => Some(choice("hold", total)),
        Event::Ended { gain, position } => {
            let opponent_score = (rules.players() > 1).then_some(position.opponent);
            Some(Record { points: Some(gain), score: Some(position.score), opponent_score, ..base("end") })
        }
        _ => None,
    };
    [rolled_on.map(|total| choice("roll", total)), record].into_iter().flatten().collect()
}

pub fn how_to_play(rules: &Rules, about: &str) -> String {
    let about = (!rules.is_simple() && !about.is_empty()).then(|| format!("{}.", about.trim_end_matches('.')));
    let keeping = rules.has_options().then(|| "After a throw, type the dice to keep, such as 1 1 5.".into());
    let holding = "Type r or 0 to roll, and h or 1 to hold. ".into();
    about.into_iter().chain(in_words(rules)).chain(keeping).chain([holding]).collect::<Vec<_>>().join("\n")
}

pub fn must_throw_hot_dice(rules: &Rules) -> bool {
    rules.get("hot_dice") == Some(Value::Word(HotDice::Must.name()))
}

pub fn in_words(rules: &Rules) -> Vec<String> {
    let (gain, whence) = if rules.steals() { ("take", " from your opponent") } else { ("score", "") };
    let consolation = match rules.bust_points() {
        0 => "nothing".into(),
        points => format!("only {points}"),
    };
    let bust = if rules.is_simple() { rules.face_name(rules.bust_face()) } else { "bust" };
    let goal = grouped(rules.goal());
    let opening = rules.least_hold(Position { score: rules.start(), opponent: rules.start() });
    let lines = [
        Some(format!("Each roll adds to your turn total. When you hold, you {gain} that total{whence}.")),
        Some(format!("If you roll a {bust}, your turn ends and you {gain} {consolation}.")),
        must_throw_hot_dice(rules).then(|| "Once you have kept every die, you must roll again.".into()),
        (opening > 1).then(|| format!("Your first hold needs a turn total of {opening}.")),
        (rules.players() > 1).then(|| match rules.ending() {
            Ending::EqualTurns => {
                format!("The round in which someone reaches {goal} is the last, and the highest score wins.")
            }
            Ending::LastTurn => {
                format!("Once someone reaches {goal}, everyone else has a last turn, and the highest score wins.")
            }
            _ => format!("The first to {goal} wins."),
        }),
    ];
    lines.into_iter().flatten().collect()
}
