//! A jeopardy game for one person against the computer, for several people, or for one alone.

use super::OTHER_KEYS;
use super::sitting::{Mistake, Sitting, review};
use super::table::{Company, Table};
use crate::cli::terminal::prompt::{Prompt, asks_for_advice};
use crate::jeopardy::{self, Choice, Ending, Event, Keep, Pick, Players, Rules, Seat, Solution, Throw, Turn};
use crate::report::text::{self, JeopardyStory};
use crate::study::{Rated, Situation, Standpoint};
use crate::words::{Scale, grouped};
use crate::{Measure, Result, Run};

pub fn sit(table: &Table, about: &str, sitting: Sitting, prompt: &mut Prompt) -> Result<()> {
    let rules = &table.rules;
    let (subject, names) = match &table.company {
        Company::Computer(it) => {
            (format!("you against the computer, which plays {}", it.entry.label), ["You", "Computer"])
        }
        Company::People => (format!("{} people at one keyboard", rules.players()), ["Player"; 2]),
        Company::Nobody => ("reach the goal in as few turns as you can".into(), ["You", "Nobody"]),
    };
    prompt.say(&text::heading(&table.setup, &subject))?;
    prompt.say(&how_to_play(rules, about))?;

    sitting.play(prompt, &mut |prompt, dice| {
        let mut bout = Bout { table, story: JeopardyStory::new(rules, names), prompt, made: Vec::new() };
        let outcome = jeopardy::loop_game(rules, &mut bout, dice, Run::DEFAULT_MAX_TURNS)?;
        let Bout { story, prompt, made, .. } = bout;
        prompt.say(&story.ending(&outcome))?;
        match (table.solution(), &table.company) {
            (Err(why), _) => prompt.say(&format!("There is no review: {why}.")),
            (Ok(solution), Company::People) => story.cast().try_for_each(|name| {
                prompt.say(&review(Some(&name), mistakes(solution, made.iter().filter(|it| it.by == name))?))
            }),
            (Ok(solution), _) => prompt.say(&review(None, mistakes(solution, made.iter())?)),
        }
    })
}

fn how_to_play(rules: &Rules, about: &str) -> String {
    let gains = if rules.steals() { "steals" } else { "scores" };
    let consolation = (rules.bust_points() > 0).then(|| format!(" and {gains} {} instead", rules.bust_points()));
    let (bust, consolation) =
        (if rules.is_simple() { rules.face_name(rules.bust_face()) } else { "bust" }, consolation.unwrap_or_default());
    let (goal, opening) =
        (grouped(rules.goal()), rules.least_hold(jeopardy::Position { score: rules.start(), opponent: rules.start() }));
    let lines = [
        (!rules.is_simple() && !about.is_empty()).then(|| format!("{}.", about.trim_end_matches('.'))),
        Some(format!("Each roll adds to your turn total, and holding {gains} it. A {bust} loses it{consolation}.")),
        (opening > 1).then(|| format!("Your first hold needs a turn total of {opening}.")),
        (rules.players() > 1).then(|| match rules.ending() {
            Ending::FirstToGoal => format!("The first to {goal} wins."),
            Ending::EqualTurns => {
                format!("The round in which someone reaches {goal} is the last, and the highest score wins.")
            }
            Ending::LastTurn => {
                format!("Once someone reaches {goal}, everyone else has a last turn, and the highest score wins.")
            }
        }),
        rules.has_options().then(|| "After a throw, type the dice to keep, such as 1 1 5.".into()),
        Some(format!("Type r or 0 to roll, and h or 1 to hold. {OTHER_KEYS}")),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// One game.
struct Bout<'a> {
    table: &'a Table,
    story: JeopardyStory<'a>,
    prompt: &'a mut Prompt,
    made: Vec<Decision>,
}

/// A person's choice, named as advice names it.
struct Decision {
    by: String,
    at: Standpoint,
    choice: String,
}

impl Bout<'_> {
    /// Asks with advice on request, and keeps the answer for the review.
    fn ask<T>(
        &mut self,
        at: Standpoint,
        question: &str,
        understand: impl Fn(&str) -> Result<(T, String), String>,
    ) -> Result<T> {
        let with_advice =
            |answer: &str| if asks_for_advice(answer) { Err(self.table.advice(&at)) } else { understand(answer) };
        let (chosen, choice) = self.prompt.ask(question, with_advice)?;
        self.made.push(Decision { by: self.story.mover(), at, choice });
        Ok(chosen)
    }
}

impl Players for Bout<'_> {
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        if let Some(computer) = self.table.computer(seat) {
            return computer.choice(turn);
        }
        if !turn.may_hold() {
            return Ok(Choice::Roll);
        }
        let goal = match turn.total() >= turn.rules().need(turn.position()) {
            true if turn.reply() || turn.rules().players() == 1 => "Holding now reaches the goal. ",
            true => "Holding now wins. ",
            false => "",
        };
        self.ask(Standpoint::of(turn, None), &format!("  {goal}Roll or hold? [r/h]"), |answer| {
            let choice = match answer {
                "0" | "r" | "roll" => Choice::Roll,
                "1" | "h" | "hold" => Choice::Hold,
                _ => return Err("  Type r or 0 to roll, h or 1 to hold, ? for advice or q to leave.".into()),
            };
            Ok((choice, choice.to_string()))
        })
    }

    fn keep(&mut self, seat: Seat, turn: &Turn, throw: Throw, options: &[Keep]) -> Result<Pick> {
        if let Some(computer) = self.table.computer(seat) {
            return computer.pick(turn, options);
        }
        let at = Standpoint::of(turn, Some(throw));
        self.ask(at, "  Keep which dice?", |answer| {
            let most = at.name(&options[0]);
            let retry = |why| format!("  Not allowed: {why}. Type dice such as {most}, ? for advice or q to leave.");
            at.option(answer).map(|place| (Pick::Option(place), at.name(&options[place]))).map_err(retry)
        })
    }

    fn observe(&mut self, seat: Seat, event: Event) -> Result<()> {
        self.prompt.say(&self.story.tell(seat, event))
    }
}

fn mistakes<'a>(solution: &Solution, made: impl Iterator<Item = &'a Decision>) -> Result<Vec<Mistake>> {
    let (measure, mut mistakes) = (solution.measure(), Vec::new());
    let unit = if measure == Measure::WinRate { "in the chance of winning" } else { "turns on average" };
    for Decision { at, choice, .. } in made {
        let rated = at.rate(solution)?;
        if let Some(&Rated { cost, .. }) = rated.iter().find(|it| it.choice == *choice && it.cost > 0.0) {
            let (position, best) = (text::situation(&Situation::Jeopardy(*at)), &rated[0].choice);
            let words =
                format!("{position}:\n    {best} was better than {choice}, by {} {unit}.", Scale::brief(measure, cost));
            mistakes.push(Mistake { cost, words });
        }
    }
    Ok(mistakes)
}
