//! A card for a roll-or-hold game, in each of its forms.

use sim_engine::jeopardy::{Card, Ending, Policy, Rules};

use super::story::must_throw_hot_dice;
use super::usual_strategy;
use crate::family::{AnyPolicy, CardSearch, Cards, downcast};
use crate::model::{self, CardFace, Rows, keys};
use crate::words::{counted, grouped};
use crate::{Result, cells};

impl Cards for Rules {
    fn most_size(&self) -> Option<u32> {
        Some(sim_engine::jeopardy::Card::MOST_BANDS)
    }

    fn search_card(
        &self,
        CardSearch { best, opponent, size, watcher, .. }: CardSearch,
    ) -> Result<(model::Card, AnyPolicy)> {
        let card = Card::search(downcast(best), opponent.map(AnyPolicy::get), size, watcher)?;
        let policy = AnyPolicy::new(Policy::new(self, &card)?);
        let json = serde_json::json!(keys(&card, self));
        let mut face = face(&card, self);
        if self.players() > 1 && self.ending() != Ending::FirstToGoal {
            face.rule +=
                " Once another player has reached the goal, ignore the card: roll until you lead, and then hold.";
        }
        Ok((model::Card { face, script: script(&card), rows: rows(&card), json }, policy))
    }

    fn card_rivals(&self) -> Vec<&'static str> {
        vec![usual_strategy(self)]
    }
}

keys! {
    /// Each band is given by its least score. A threshold of null goes for the win.
    struct ThresholdKeys<'a> {
        score_bands: &'a [i32],
        opponent_bands?: &'a [i32],
        stages?: Vec<StageKeys>,
        thresholds: &'a [Vec<Option<u32>>],
        bonuses?: Vec<BonusKeys>,
    }
}

keys! {
    struct StageKeys {
        dice: u8,
        strikes: u8,
    }
}

keys! {
    struct BonusKeys {
        dice: u8,
        bonus: u32,
    }
}

fn keys<'a>(card: &'a Card, rules: &Rules) -> ThresholdKeys<'a> {
    let is_staged = card.stages().len() > 1;
    let stages = card.stages().iter().map(|&(dice, strikes)| StageKeys { dice, strikes });
    let bonuses = card.bonuses().iter().map(|&(dice, bonus)| BonusKeys { dice, bonus });
    ThresholdKeys {
        score_bands: card.scores(),
        opponent_bands: (!is_staged && rules.players() > 1 && !rules.steals()).then(|| card.opponents()),
        stages: is_staged.then(|| stages.collect()),
        thresholds: card.thresholds(),
        bonuses: (!card.bonuses().is_empty()).then(|| bonuses.collect()),
    }
}

/// Each number of dice left, with its threshold and its bonus. Where holding is forbidden there is no threshold.
fn by_dice(card: &Card) -> impl Iterator<Item = (u8, Option<u32>, u32)> {
    card.bonuses().iter().map(|&(dice, bonus)| {
        let place = card.stages().iter().position(|stage| stage.0 == dice);
        (dice, place.and_then(|place| card.thresholds()[0][place]), bonus)
    })
}

fn rows(card: &Card) -> Rows {
    let columns = ["score_from", "opponent_from", "dice", "strikes", "hold_at"];
    if !card.bonuses().is_empty() {
        let mut rows = Rows::new(columns.into_iter().chain(["bonus"]));
        for (dice, threshold, bonus) in by_dice(card) {
            rows.push(cells![card.scores()[0], card.opponents()[0], dice, 0, threshold, bonus]);
        }
        return rows;
    }
    let mut rows = Rows::new(columns);
    for (&score, thresholds) in card.scores().iter().zip(card.thresholds()) {
        let columns =
            card.opponents().iter().flat_map(|&opponent| card.stages().iter().map(move |&stage| (opponent, stage)));
        for ((opponent, (dice, strikes)), &threshold) in columns.zip(thresholds) {
            rows.push(cells![score, opponent, dice, strikes, threshold]);
        }
    }
    rows
}

fn face_with_bonuses(card: &Card, rules: &Rules) -> CardFace {
    let mut rule = String::from(
        "Set aside the dice that are worth most: their points, plus the bonus for the dice that they leave. There is no \
         bonus if you would then hold. In a tie, take the most points. Hold once your turn total reaches the number \
         under \"hold at\", or you reach the goal.",
    );
    if by_dice(card).any(|(_, threshold, _)| threshold.is_none()) {
        rule += " Where it says win, roll on until you reach the goal.";
    }
    if must_throw_hot_dice(rules) {
        rule += " Once you have kept every die, you must roll.";
    }
    let rows = by_dice(card).map(|(dice, threshold, bonus)| (dice.to_string(), vec![threshold, Some(bonus)]));
    CardFace {
        lines: Vec::new(),
        rule,
        across: String::new(),
        down: Some("dice left".into()),
        columns: vec!["hold at".into(), "bonus".into()],
        rows: rows.collect(),
    }
}

fn face(card: &Card, rules: &Rules) -> CardFace {
    if !card.bonuses().is_empty() {
        return face_with_bonuses(card, rules);
    }
    let keeps = if rules.has_options() { "Set aside the dice that score most. " } else { "" };
    let goes_for_the_win = card.thresholds().iter().flatten().any(Option::is_none);
    let win = if goes_for_the_win { " Where it says win, roll on until you reach the goal." } else { "" };
    let rule = format!("{keeps}Hold once your turn total reaches the number on the card, or you reach the goal.{win}");

    let scores = bands(card.scores(), rules);
    if card.opponents().len() > 1 {
        let (columns, rows) =
            (bands(card.opponents(), rules), scores.into_iter().zip(card.thresholds().to_vec()).collect());
        return CardFace {
            lines: Vec::new(),
            rule,
            across: "opponent's score".into(),
            down: Some("your score".into()),
            columns,
            rows,
        };
    }
    let stages = card.stages();
    let (by_dice, by_strikes) =
        (stages.iter().any(|it| it.0 != stages[0].0), stages.iter().any(|it| it.1 != stages[0].1));
    let name = |&(dice, strikes): &(u8, u8)| match (by_dice, by_strikes) {
        (false, false) => "hold at".into(),
        (true, false) => dice.to_string(),
        (false, true) => strikes.to_string(),
        (true, true) => format!("{dice}, with {}", counted(strikes.into(), "strike")),
    };
    let row = |(column, stage)| (name(stage), card.thresholds().iter().map(|row: &Vec<_>| row[column]).collect());
    let down = if by_dice { Some("dice to throw") } else { by_strikes.then_some("strikes") };
    CardFace {
        lines: Vec::new(),
        rule,
        across: "your score".into(),
        down: down.map(String::from),
        columns: scores,
        rows: stages.iter().enumerate().map(row).collect(),
    }
}

/// `0–19`, `20–59`, `60+`. Where points are stolen, the first band has no floor worth naming.
fn bands(starts: &[i32], rules: &Rules) -> Vec<String> {
    let label =
        |(place, &start): (usize, &i32)| match starts.get(place + 1).map(|next| (next, next - rules.unit() as i32)) {
            None if place == 0 => "any".into(),
            None => format!("{}+", grouped(start)),
            Some((&next, _)) if place == 0 && rules.steals() => format!("under {}", grouped(next)),
            Some((_, last)) if last == start => grouped(start),
            Some((_, last)) => format!("{}{}{}", grouped(start), if start < 0 { " to " } else { "–" }, grouped(last)),
        };
    starts.iter().enumerate().map(label).collect()
}

fn script(card: &Card) -> String {
    let below =
        |field: &str, starts: &[i32]| starts[1..].iter().map(|start| format!("turn.{field} < {start}")).collect();
    let columns: Vec<String> = match card.stages() {
        [_] => below("opponent", card.opponents()),
        stages => {
            stages.iter().map(|(dice, strikes)| format!("turn.dice == {dice} && turn.strikes == {strikes}")).collect()
        }
    };
    let holds = |threshold: &Option<u32>| {
        vec![threshold.map_or("return false;".into(), |it| format!("return turn.total >= {it};"))]
    };
    let rows = card.thresholds().iter().map(|row| cases(&columns, row.iter().map(holds).collect()));
    let mut lines = cases(&below("score", card.scores()), rows.collect());
    lines.insert(0, "if turn.score + turn.total >= turn.goal { return true; }".into());
    let hold = format!("\nfn hold(turn) {{\n{}\n}}\n", indented(lines).collect::<Vec<_>>().join("\n"));
    if card.bonuses().is_empty() { hold } else { format!("{hold}{}", keep_script(card)) }
}

fn keep_script(card: &Card) -> String {
    let thresholds: Vec<u32> = by_dice(card).map(|(_, threshold, _)| threshold.unwrap_or(0)).collect();
    let bonuses: Vec<u32> = by_dice(card).map(|(.., bonus)| bonus).collect();
    let dice: Vec<u8> = by_dice(card).map(|(dice, ..)| dice).collect();
    format!(
        "
// Takes the option whose points and bonus add up highest, and the earliest in a tie.
fn keep(turn, options) {{
    let dice_left = {dice:?};
    let hold_at = {thresholds:?}; // 0 never holds
    let bonus = {bonuses:?};
    let best = options[0];
    let most = -1;
    for option in options {{
        let row = dice_left.index_of(option.dice);
        let holds = hold_at[row] > 0 && turn.total + option.points >= hold_at[row];
        let worth = option.points + if holds {{ 0 }} else {{ bonus[row] }};
        if worth > most {{
            best = option;
            most = worth;
        }}
    }}
    best
}}
"
    )
}

/// Puts each body under its condition, but the last, which is for all that is left.
fn cases(conditions: &[String], mut bodies: Vec<Vec<String>>) -> Vec<String> {
    let otherwise = bodies.pop().unwrap_or_default();
    let case = |(condition, body): (&String, Vec<String>)| match &body[..] {
        [line] => vec![format!("if {condition} {{ {line} }}")],
        _ => [format!("if {condition} {{")].into_iter().chain(indented(body)).chain(["}".into()]).collect(),
    };
    conditions.iter().zip(bodies).flat_map(case).chain(otherwise).collect()
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("    {line}"))
}
