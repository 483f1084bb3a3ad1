//! People at the prompt: one round after another, with advice, undo, and a review at the end of each game.

use std::cell::Cell;
use std::sync::Arc;

use super::summing_up::{beside_perfect_play, mistakes};
use super::terminal::prompt::{Prompt, Reply, asks_for_advice, yes_or_no};
use super::terminal::{Progress, console};
use crate::model::{Block, Colours, Depth, Due, blocks};
use crate::report::shell::flag;
use crate::report::text;
use crate::study::play::{Deal, GameTable, Next, Seating, TableAdvice};
use crate::words::grouped;
use crate::{Dice, Error, Result, Task, Watcher};

/// The end of every game's instructions.
const OTHER_KEYS: &str = "? rates your choices and a second ? shows why, u undoes your last one, and q leaves.";

/// Plays until the people have had enough, or the supplied `faces` run out.
pub fn play(seating: &Arc<Seating>, seed: u64, mut faces: Option<Vec<u8>>, prompt: &Prompt) -> Result<()> {
    prompt.say(&laid_out(seating.setup.heading(&seating.subject)))?;
    prompt.say(&instructions(seating))?;
    let is_seeded = faces.is_none();
    let mut rounds = || {
        let mut best = None;
        for number in 0.. {
            let dice = Dice::new(seed, number);
            let dice = if let Some(faces) = faces.take() { dice.with_faces(faces) } else { dice };
            let table = GameTable::new(seating.clone(), Deal::Shared(dice), &[]);
            let mut round = Round { table, prompt, colours: console::colours(), earlier_best: best };
            if !round.play()? {
                break;
            }
            best = round.best();
            faces = round.table.dice().faces_left().map(<[u8]>::to_vec);
        }
        Ok(())
    };
    let farewell = match rounds() {
        Ok(()) | Err(Error::Stopped) if is_seeded => format!("Goodbye. --seed {seed} repeats these dice."),
        Ok(()) | Err(Error::Stopped) => "Goodbye.".into(),
        Err(Error::OutOfDice) => "The dice from --dice have run out, so play stops here.".into(),
        Err(error) => return Err(error),
    };
    prompt.say(&farewell)
}

/// One game for all, or one for each person.
struct Round<'a> {
    table: GameTable,
    prompt: &'a Prompt,
    colours: Colours,
    /// The best score of the rounds before.
    earlier_best: Option<i64>,
}

impl Round<'_> {
    /// Says whether another round is wanted.
    fn play(&mut self) -> Result<bool> {
        self.name_the_board()?;
        loop {
            match self.table.next() {
                Next::Event => {
                    self.table.advance(&())?;
                    self.prompt.say(&self.table.game().transcript(self.table.voice(self.colours)))?;
                }
                Next::Choice => match self.ask()? {
                    Reply::Given(action) => self.table.choose(action)?,
                    Reply::Undo => self.undo()?,
                },
                Next::Handover => {
                    if let Due::Over(_) = self.table.game().due() {
                        self.sum_up()?;
                    }
                    self.table.hand_over();
                    self.name_the_board()?;
                }
                Next::End => {
                    self.sum_up()?;
                    self.name_the_winner()?;
                    let understand = |answer: &str| yes_or_no(answer).ok_or("Type y or n.".into());
                    match self.prompt.ask("\nAnother game? [y/n]", self.table.can_undo(), understand)? {
                        Reply::Given(again) => return Ok(again),
                        Reply::Undo => self.undo()?,
                    }
                }
            }
        }
    }

    fn announce(&self, words: &str) -> Result<()> {
        let bold = self.colours.bold;
        self.prompt.say(&format!("\n{bold}{words}{bold:#}"))
    }

    fn name_the_board(&self) -> Result<()> {
        if !self.table.has_several_boards() {
            return Ok(());
        }
        let GameTable { names, .. } = &self.table;
        let name = &names[self.table.mover()];
        self.announce(&if name == "You" { "Your board".into() } else { format!("{name}'s board") })?;
        if self.table.game().scene().turn > 1 && self.table.game().scene().to_throw.is_some() {
            let scores =
                names.iter().zip(self.table.scores()).map(|(name, score)| format!("{name} {}", grouped(score)));
            self.prompt.say(&format!("Scores: {}.", scores.collect::<Vec<_>>().join(", ")))?;
        }
        Ok(())
    }

    fn ask(&self) -> Result<Reply<usize>> {
        let (game, seating) = (self.table.game(), self.table.seating());
        let depth = Cell::new(Depth::Figures);
        let advice = || self.advice(depth.replace(Depth::Why));
        let understand = |answer: &str| match answer {
            "help" => Err(instructions(seating)),
            "??" | "why" => Err(self.advice(Depth::Why)),
            _ if asks_for_advice(answer) => Err(advice()),
            _ => game.understand(answer),
        };
        if let ([only], true) = (&game.scene().offers[..], self.prompt.is_terminal()) {
            let or_enter = |answer: &str| understand(if answer.is_empty() { &only.words } else { answer });
            return self.prompt.ask(
                &format!("The only move is {}. [Enter]", only.choice),
                self.table.can_undo(),
                or_enter,
            );
        }
        self.prompt.ask(&game.prompt(), self.table.can_undo(), understand)
    }

    fn advice(&self, depth: Depth) -> String {
        match self.table.advice(depth, &solving()) {
            Ok(TableAdvice { measure, choices, caveat }) => {
                let rated = text::reasons(measure, &choices).unwrap_or_else(|| text::choices(measure, &choices));
                text::laid_out(&blocks![rated, caveat.map(Block::note)], self.colours)
            }
            Err(error) => format!("There is no advice: {}.", error.message().spelt(&flag)),
        }
    }

    fn undo(&mut self) -> Result<()> {
        self.prompt.say("\nYour last choice is taken back. The dice stay as they were.")?;
        let is_at_the_start = self.table.undo()?;
        if is_at_the_start { self.name_the_board() } else { Ok(()) }
    }

    /// The best score so far, once the current board's game has ended.
    fn best(&self) -> Option<i64> {
        let scores = self.table.scores().into_iter().zip(&self.table.people).take(self.table.seats().end);
        let ended = scores.filter(|(_, is_person)| **is_person).map(|(score, _)| score);
        ended.chain(self.earlier_best).min_by_key(|&score| self.table.rank(score))
    }

    /// Tells the end of a game, and reviews each person's choices in it.
    fn sum_up(&self) -> Result<()> {
        let (table, seating) = (&self.table, self.table.seating());
        self.prompt.say(&table.game().ending(table.voice(self.colours)))?;
        if seating.is_for_a_score() && table.people[table.mover()] {
            let score = table.scores()[table.mover()];
            if let Some(perfect) = &seating.perfect_scores {
                self.prompt.say(&beside_perfect_play(&seating.setup, score, perfect))?;
            }
            self.prompt.say(&format!("Best score of this sitting: {}.", grouped(self.best().unwrap_or(score))))?;
        }
        let are_several = table.people.iter().filter(|&&is_person| is_person).count() > 1;
        for seat in table.seats().filter(|&seat| table.people[seat]) {
            let name = are_several.then_some(table.names[seat].as_str());
            let grade = table.grade(seat, &solving());
            match grade {
                Ok(grade) => self.prompt.say(&mistakes(name, &grade.mistakes))?,
                Err(error) => {
                    return self.prompt.say(&format!("There is no review: {}.", error.message().spelt(&flag)));
                }
            }
        }
        Ok(())
    }

    /// On a shared board, the game's own ending has done so.
    fn name_the_winner(&self) -> Result<()> {
        let mut scores = self.table.scores();
        scores.sort_by_key(|&score| self.table.rank(score));
        match self.table.winners().as_deref() {
            _ if !self.table.has_several_boards() => Ok(()),
            Some(&[winner]) => self.announce(&format!(
                "{} won, {} to {}.",
                self.table.names[winner],
                grouped(scores[0]),
                grouped(scores[1])
            )),
            _ => self.announce(&format!("A tie, at {}.", grouped(scores[0]))),
        }
    }
}

fn instructions(seating: &Seating) -> String {
    format!("{}{OTHER_KEYS}", seating.instructions)
}

fn laid_out(block: Block) -> String {
    text::laid_out(&[block], console::colours())
}

/// A large game takes a while to solve, when that is first needed.
fn solving() -> Progress {
    let progress = Progress::new();
    progress.begin(Task::Solving);
    progress
}
