//! What to say to a file that lacks the main function: how to call one that it has.
//!
//! A pasted hint that is wrong gives a wrong figure. So the parameters must have names that say what they are, the
//! call must play sensibly on some samples, and the hint says what it has guessed.

use super::conversation::request;
use super::process::Process;
use super::protocol::{Answered, Outcome, Request, Signature};
use super::worker::{CALL, Worker};
use crate::guest::vocabulary::fit;
use crate::guest::{Argument, Field, Interface, Question, Returned, Returns};
use crate::{Message, message};

/// A piece of Python, and what was guessed in writing it.
struct Guess {
    expression: String,
    reasons: Vec<String>,
}

pub(super) fn lacks_main(worker: &Worker, process: &mut Process, interface: &Interface, own: &[Signature]) -> Message {
    let needs = format!("a Python file for this game needs `def {}`", interface.main.signature());
    // A function with fewer parameters than another is more likely a helper.
    let most = own.iter().filter(|it| it.returns_a_value).map(|it| it.parameters.len()).max();
    let likely = own.iter().rev().filter(|it| it.returns_a_value && Some(it.parameters.len()) == most);
    for signature in likely {
        let mut guesses = call(signature, interface).into_iter().flat_map(|call| forms(call, interface.main.returns));
        if let Some(Guess { expression, reasons }) = guesses.find(|it| is_sensible(worker, process, interface, it)) {
            let has = shown(signature);
            let reasons = reasons.join(", ");
            return message!("{needs}. It has {has}. Guessing that {reasons}, call it with ", CALL, " '{expression}'");
        }
    }
    if own.is_empty() {
        return needs.into();
    }
    let has: Vec<String> = own.iter().take(3).map(shown).collect();
    let terms: Vec<String> = terms(interface).into_iter().map(|(_, expression)| expression).collect();
    let stands_for = format!("an expression that stands for the body of `{}`", interface.main.name);
    message!("{needs}. It has ", has.join(", "), ": give ", CALL, " {stands_for}, in terms of ", terms.join(", "))
}

fn shown(Signature { name, parameters, .. }: &Signature) -> String {
    let parameters: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    format!("`{name}({})`", parameters.join(", "))
}

/// What a call can pass on: each thing's term in the vocabulary, and the expression for it.
fn terms(interface: &Interface) -> Vec<(&'static str, String)> {
    let has_turn = interface.samples.iter().any(|sample| matches!(sample.position, Argument::Turn(_)));
    let of_record = interface.classes.iter().take(1).flat_map(|class| class.fields).copied();
    let fields = Field::ALL.map(Field::name).into_iter().filter(|_| has_turn).chain(of_record);
    let fields = fields.map(|name| (name, format!("turn.{name}")));
    fields.chain(interface.main.parameters.iter().map(|&name| (name, name.to_owned()))).collect()
}

/// A call of the function, if the name of each parameter that it needs stands for a different thing.
fn call(signature: &Signature, interface: &Interface) -> Option<Guess> {
    let terms = terms(interface);
    let names = || signature.parameters.iter().map(|parameter| parameter.name.as_str());
    let has_turn_total = names().any(|name| name != "total" && fit("total", name).is_some());
    let mut passed: Vec<&str> = Vec::new();
    let mut arguments = Vec::new();
    let mut reasons = Vec::new();
    for parameter in &signature.parameters {
        let name = parameter.name.as_str();
        let meant = match name {
            // Beside a turn's total, these are what has been banked.
            "total" | "my_total" | "player_total" if has_turn_total => "score",
            "turn" if signature.parameters.len() > 1 => "total",
            "tiles" | "board" => "open",
            _ => name,
        };
        let fits = terms.iter().filter_map(|(term, expression)| Some((fit(term, meant)?, expression.as_str())));
        match fits.min() {
            Some((_, expression)) if !passed.contains(&expression) => {
                let is_by_name = parameter.is_keyword_only || !parameter.is_required;
                arguments.push(if is_by_name { format!("{name}={expression}") } else { expression.to_owned() });
                reasons.push(format!("`{name}` is {expression}"));
                passed.push(expression);
            }
            None if !parameter.is_required => {}
            _ => return None,
        }
    }
    (!passed.is_empty()).then(|| Guess { expression: format!("{}({})", signature.name, arguments.join(", ")), reasons })
}

/// The ways in which the value of a call may give the answer.
fn forms(call: Guess, returns: Returns) -> impl Iterator<Item = Guess> {
    let forms: &[(&str, &str)] = match returns {
        Returns::Chance => &[
            ("{}", "it says whether to hold"),
            ("1 - {}", "it gives the chance of rolling again"),
            ("not {}", "it says whether to roll again"),
            ("bool({})", "it says whether to hold"),
            (r#"str({}).lower() not in ("roll", "r")"#, "it names its choice"),
            ("turn.total >= {}", "it gives the total to hold at"),
        ],
        Returns::Move => &[("{}", "it gives a move")],
        Returns::Truth | Returns::Option | Returns::Dice | Returns::Name | Returns::Any => &[],
    };
    forms.iter().map(move |(form, reason)| Guess {
        expression: form.replace("{}", &call.expression),
        reasons: call.reasons.iter().cloned().chain([format!("and {reason}")]).collect(),
    })
}

fn is_sensible(worker: &Worker, process: &mut Process, interface: &Interface, guess: &Guess) -> bool {
    let mut answer = |sample: &Question| {
        worker.send::<()>(process, &Request::Call { expression: &guess.expression }, worker.patience()).ok()?.ok()?;
        let request = request(interface.main.name, std::slice::from_ref(sample), 1, 1);
        let answered: Answered = worker.send(process, &request, worker.patience()).ok()?.ok()?;
        match answered.rows.into_iter().flatten().next()? {
            (_, Outcome::Returned(Returned::Truth(truth))) => Some(Returned::Chance(truth.into())),
            (_, Outcome::Returned(returned)) => Some(returned),
            (_, Outcome::Raised(_)) => None,
        }
    };
    let answers: Option<Vec<Returned>> = interface.samples.iter().map(&mut answer).collect();
    match (answers.as_deref(), interface.samples.first().and_then(|sample| sample.choices.as_ref())) {
        (Some([Returned::Chance(first), .., Returned::Chance(last)]), _) => first < last,
        (Some([Returned::Numbers(numbers), ..]), Some(Argument::Moves(moves))) => {
            moves.iter().any(|legal| legal.iter().copied().map(i64::from).eq(numbers.iter().copied()))
        }
        _ => false,
    }
}
