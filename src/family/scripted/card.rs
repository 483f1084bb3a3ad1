//! A few rules for a scripted game, as a card and as the guide to perfect play.

use sim_engine::scripted::{Card, Rule, Solution};

use super::Scripted;
use crate::family::{AnyPolicy, CardSearch, Cards, RANDOM, downcast};
use crate::model::{self, Block, CardFace, Guide, Rows};
use crate::words::{Scale, printable};
use crate::{Error, Measure, Result, Task, Watcher, cells};

const MOST_RULES: u32 = 32;
const RULES_IN_A_GUIDE: usize = 4;
/// The edges of the graph that a search may go through.
const EFFORT_FOR_A_GUIDE: usize = 25_000_000;
const EFFORT_FOR_A_CARD: usize = 300_000_000;

impl Cards for Scripted {
    fn most_size(&self) -> Option<u32> {
        Some(MOST_RULES)
    }

    fn search_card(&self, search: CardSearch) -> Result<(model::Card, AnyPolicy)> {
        let card = Card::search(downcast(search.best), search.size as usize, EFFORT_FOR_A_CARD, search.watcher)?;
        let mut rows = Rows::new(["question", "when", "answer"]);
        card.rules.iter().for_each(|rule| rows.push(cells![&rule.question, &rule.when, &rule.answer]));
        let rule = if card.rules.is_empty() { NO_CHOICES } else { "At each question, follow the one rule that fits." };
        let face =
            CardFace { rule: rule.into(), lines: card.rules.iter().map(sentence).collect(), ..CardFace::default() };
        let json = serde_json::json!({ "rules": card.rules });
        Ok((model::Card { face, script: card.script, rows, json }, AnyPolicy::new(card.policy)))
    }

    fn card_rivals(&self) -> Vec<&'static str> {
        vec![RANDOM]
    }
}

const NO_CHOICES: &str = "No player ever has a choice.";

fn sentence(Rule { question, when, answer }: &Rule) -> String {
    let when = if when.is_empty() { "Always".into() } else { format!("With {when}") };
    printable(&format!("{question}? {when}: {answer}."))
}

pub fn guide(best: &Solution, watcher: &dyn Watcher) -> Result<Guide> {
    watcher.begin(Task::Working("Putting it into a few rules"));
    let guide = |words: String, table| Guide { words: words.into(), table, rivals: Vec::new(), opponent: None };
    let card = match Card::search(best, RULES_IN_A_GUIDE, EFFORT_FOR_A_GUIDE, watcher) {
        Err(Error::TooLarge(_)) => return Ok(guide("No few rules were found that are sure to finish.".into(), None)),
        Ok(card) if card.rules.is_empty() => return Ok(guide(NO_CHOICES.into(), None)),
        found => found?,
    };
    let scale = Scale::of_digits(best.measure(), best.result(), 5);
    let [own, perfect] = [card.result, best.result()].map(|value| scale.trimmed(value));
    let words = match best.measure() {
        _ if (card.result - best.result()).abs() < 1e-11 => "These rules are as good as perfect play.".into(),
        Measure::MeanScore => {
            format!("These rules have a mean score of exactly {own}, where perfect play has {perfect}.")
        }
        _ => format!("These rules win exactly {own} of their games against perfect play, which wins {perfect}."),
    };
    let rules =
        Block::List { title: "The rules".into(), items: card.rules.iter().map(|rule| sentence(rule).into()).collect() };
    Ok(guide(words, Some(rules)))
}
