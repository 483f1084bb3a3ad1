//! People at the prompt: one round after another, with advice, undo, and a review at the end of each game.

use super::Progress;
use super::prompt::{Prompt, Reply, asks_for_advice, yes_or_no};
use crate::report::flag;
use crate::report::text::{self, BOLD};
use crate::study::{Due, InPlay, Sitting, Slip};
use crate::words::grouped;
use crate::{Dice, Error, Fault, Measure, Result, Task, Watcher};

/// The end of every game's instructions.
const OTHER_KEYS: &str = "? rates your choices, u undoes your last one, and q leaves.";

/// Plays until the people have had enough, or the supplied `faces` run out.
pub fn sit(
    sitting: &Sitting,
    names_people: bool,
    seed: u64,
    mut faces: Option<Vec<u8>>,
    prompt: &Prompt,
) -> Result<()> {
    prompt.say(&text::heading(&sitting.setup, &sitting.subject))?;
    prompt.say(&format!("{}{OTHER_KEYS}", sitting.instructions))?;
    let is_seeded = faces.is_none();
    let mut round = Round { sitting, prompt, names_people, best: None, moves: Vec::new() };
    let mut rounds = || {
        for number in 0.. {
            let dice = faces.take().into_iter().fold(Dice::new(seed, number), Dice::with_faces);
            let Some(dice) = round.play(dice)? else { break };
            faces = dice.faces_left().map(<[u8]>::to_vec);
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
    sitting: &'a Sitting,
    prompt: &'a Prompt,
    names_people: bool,
    /// The best score of the rounds before.
    best: Option<i64>,
    /// Each choice of this round, with where the round stood before it.
    moves: Vec<(Standing, usize)>,
}

#[derive(Clone)]
struct Standing {
    game: InPlay,
    /// Each game that has ended, with its score and its player.
    scores: Vec<(i64, String)>,
}

impl Round<'_> {
    /// Returns the dice as they are left, if another round is wanted.
    fn play(&mut self, dice: Dice) -> Result<Option<Dice>> {
        self.moves.clear();
        let mut now = self.begin(Vec::new(), dice.clone())?;
        loop {
            now = match self.play_on(now)? {
                Reply::Given(dice) => return Ok(dice),
                Reply::Undo => self.undo(&dice)?,
            };
        }
    }

    fn begin(&self, scores: Vec<(i64, String)>, dice: Dice) -> Result<Standing> {
        let game = self.sitting.deal(scores.len(), dice);
        if self.sitting.boards() > 1 {
            self.prompt.say(&format!("\n{BOLD}{}'s board{BOLD:#}", game.mover()))?;
        }
        Ok(Standing { game, scores })
    }

    /// Goes to the end of the round, or to an undo.
    fn play_on(&mut self, mut now: Standing) -> Result<Reply<Option<Dice>>> {
        while now.scores.len() < self.sitting.boards() {
            match now.game.due() {
                Due::Event => self.prompt.say(&now.game.advance()?)?,
                Due::Choice => {
                    let Reply::Given(action) = self.ask(&now.game)? else { return Ok(Reply::Undo) };
                    self.moves.push((now.clone(), action));
                    now.game.choose(action)?;
                }
                Due::Over(end) => {
                    now.scores.push((end.scores()[0], now.game.mover()));
                    self.sum_up(&now)?;
                    if now.scores.len() < self.sitting.boards() {
                        now = self.begin(now.scores, now.game.dice().clone())?;
                    }
                }
            }
        }
        self.name_the_winner(now.scores.clone())?;
        let understand = |answer: &str| yes_or_no(answer).ok_or("Type y or n.".into());
        let Reply::Given(again) = self.prompt.ask("\nAnother game? [y/n]", self.can_undo(), understand)? else {
            return Ok(Reply::Undo);
        };
        self.best = self.best_with(&now);
        Ok(Reply::Given(again.then(|| now.game.dice().clone())))
    }

    fn ask(&self, game: &InPlay) -> Result<Reply<usize>> {
        let advice = || match game.advice(&solving()) {
            Ok(choices) => text::choices(&self.sitting.setup, self.sitting.measure, &choices),
            Err(fault) => format!("There is no advice: {}.", fault.message().spelt(&flag)),
        };
        let understand = |answer: &str| if asks_for_advice(answer) { Err(advice()) } else { game.understand(answer) };
        if let ([only], true) = (&game.scene().offers[..], self.prompt.is_terminal()) {
            let or_enter = |answer: &str| understand(if answer.is_empty() { &only.words } else { answer });
            return self.prompt.ask(&format!("The only move is {}. [Enter]", only.choice), self.can_undo(), or_enter);
        }
        self.prompt.ask(&game.prompt(), self.can_undo(), understand)
    }

    /// The place among the moves of the last that was not forced.
    fn last_choice(&self) -> Option<usize> {
        self.moves.iter().rposition(|(before, _)| before.game.allowed().len() > 1)
    }

    fn can_undo(&self) -> bool {
        self.last_choice().is_some()
    }

    /// Goes back to just after the move before, so that what led to the choice is told again.
    fn undo(&mut self, first_dice: &Dice) -> Result<Standing> {
        self.prompt.say("\nYour last choice is taken back. The dice stay as they were.")?;
        self.moves.truncate(self.last_choice().unwrap_or(0));
        let Some((mut now, action)) = self.moves.last().cloned() else {
            return self.begin(Vec::new(), first_dice.clone());
        };
        now.game.choose(action)?;
        Ok(now)
    }

    fn best_with(&self, now: &Standing) -> Option<i64> {
        now.scores.iter().map(|&(score, _)| score).chain(self.best).min_by_key(|&score| self.rank(score))
    }

    /// The better of two scores has the lower rank.
    fn rank(&self, score: i64) -> i64 {
        -score * self.sitting.setup.direction(Measure::MeanScore) as i64
    }

    /// Tells the end of a game, and reviews each person's choices in it.
    fn sum_up(&self, now: &Standing) -> Result<()> {
        self.prompt.say(&now.game.ending())?;
        if let Some((score, _)) = now.scores.last().filter(|_| self.sitting.measure == Measure::MeanScore) {
            if let Some(perfect) = &self.sitting.perfect_scores {
                self.prompt.say(&text::beside_perfect_play(&self.sitting.setup, *score, perfect))?;
            }
            let best = self.best_with(now).unwrap_or(*score);
            self.prompt.say(&format!("Best score of this sitting: {}.", grouped(best)))?;
        }
        let people = if self.names_people { now.game.names().into_iter().map(Some).collect() } else { vec![None] };
        for name in people {
            match self.slips(name.as_deref()) {
                Ok(slips) => self.prompt.say(&text::slips(name.as_deref(), self.sitting.measure, slips))?,
                Err(fault) => {
                    return self.prompt.say(&format!("There is no review: {}.", fault.message().spelt(&flag)));
                }
            }
        }
        Ok(())
    }

    fn slips(&self, name: Option<&str>) -> Result<Vec<Slip>, Fault> {
        let progress = solving();
        let own = self.moves.iter().filter(|(before, _)| name.is_none_or(|name| before.game.mover() == name));
        own.filter_map(|(before, action)| before.game.grade(*action, &progress).transpose()).collect()
    }

    fn name_the_winner(&self, mut scores: Vec<(i64, String)>) -> Result<()> {
        scores.sort_by_key(|&(score, _)| self.rank(score));
        let result = match &scores[..] {
            [(best, _), (other, _)] if best == other => format!("A tie, at {}.", grouped(*best)),
            [(best, winner), (other, _)] => format!("{winner} won, {} to {}.", grouped(*best), grouped(*other)),
            _ => return Ok(()),
        };
        self.prompt.say(&format!("\n{BOLD}{result}{BOLD:#}"))
    }
}

/// A large game takes a while to solve, when that is first needed.
fn solving() -> Progress {
    let progress = Progress::new();
    progress.begin(Task::Solving);
    progress
}
