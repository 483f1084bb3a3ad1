//! The lines of JSON that pass between `sim` and `worker.py`.

use serde::{Deserialize, Serialize};

use crate::guest::{Argument, Calls, Datum, Function, Question, Returned, Returns};

/// The worker's first line.
#[derive(Deserialize)]
pub(super) struct Greeting {}

/// A request, and how long the worker may take before it ends itself.
#[derive(Serialize)]
pub(super) struct Timed<'a> {
    pub request: &'a Request<'a>,
    pub seconds: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request<'a> {
    /// Runs the file's top level, and gives [`Loaded`].
    Load(&'a Load),
    /// Lets this expression stand for the body of the main function, and gives nothing.
    Call { expression: &'a str },
    /// Gives the [`Answered`] for as many rows as a short while allows, and at least for the first.
    Ask { name: &'a str, rows: Vec<Row<'a>> },
    /// Gives an [`Outcome`] for as many calls as a short while allows, and at least for the first.
    ///
    /// Each position is a record of the first class. Any choices for it are records of the second.
    AskEach { name: &'a str, positions: Vec<&'a [Datum]>, choices: Vec<&'a [Vec<Datum>]> },
    /// The same for a scripted game, with a [`Valued`] for each call.
    CallEach(Calls<'a>),
}

impl<'a> Request<'a> {
    pub fn ask_each(name: &'a str, questions: &'a [Question]) -> Self {
        let mut positions = Vec::new();
        let mut choices = Vec::new();
        for argument in questions.iter().flat_map(Question::arguments) {
            match argument {
                Argument::Record(_, values) => positions.push(&values[..]),
                Argument::Records(_, records) => choices.push(&records[..]),
                _ => {}
            }
        }
        Self::AskEach { name, positions, choices }
    }
}

#[derive(Serialize)]
pub(super) struct Load {
    pub path: String,
    /// A letter for each byte, so that it is Python that decodes the file.
    pub source: String,
    /// The main one is first.
    pub functions: Vec<Wanted>,
    pub turn_fields: Vec<&'static str>,
    pub option_fields: &'static [&'static str],
    /// Each one's name, and its fields.
    pub classes: Vec<(&'static str, &'static [&'static str])>,
    pub constants: Vec<(String, String)>,
    /// That of its random numbers.
    pub seed: u32,
}

/// A [`Function`], as the worker needs to know it.
#[derive(Serialize)]
pub(super) struct Wanted {
    pub name: &'static str,
    parameters: &'static [&'static str],
    returns: Returns,
    returns_in_words: &'static str,
}

impl From<&Function> for Wanted {
    fn from(&Function { name, parameters, returns, .. }: &Function) -> Self {
        Self { name, parameters, returns, returns_in_words: returns.in_python() }
    }
}

/// `length` questions, whose totals rise by `step`.
#[derive(Serialize)]
pub(super) struct Row<'a> {
    pub arguments: Vec<&'a Argument>,
    pub length: u32,
    pub step: u32,
}

#[derive(Deserialize)]
pub(super) struct Reply<T> {
    pub outcome: Result<T, Raised>,
    /// What the file has printed since the last reply.
    pub printed: String,
    /// A hash of the user's other files that it has read so far. It is empty if there are none.
    pub imports: String,
}

/// An exception, with the file's innermost line.
#[derive(Deserialize)]
pub(super) struct Raised {
    pub line: Option<u64>,
    pub reason: String,
    /// Whether confinement could be its cause.
    #[serde(default)]
    pub is_denial: bool,
}

#[derive(Deserialize)]
pub(super) struct Loaded {
    pub constants: Vec<String>,
    /// The constants that were replaced, and that the file then changed again.
    pub undone: Vec<String>,
    /// Whether it drew random numbers.
    pub drew: bool,
    /// The names of all that it can call.
    pub callables: Vec<String>,
    /// The wanted functions that it has.
    pub found: Vec<String>,
    /// Those whose names it uses for functions with other parameters.
    pub misfits: Vec<String>,
    /// Its own functions, if it lacks the main one.
    pub others: Vec<Signature>,
}

#[derive(Deserialize)]
pub(super) struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns_a_value: bool,
}

#[derive(Deserialize)]
pub(super) struct Parameter {
    pub name: String,
    pub is_required: bool,
    pub is_keyword_only: bool,
}

#[derive(Deserialize)]
pub(super) struct Answered {
    /// Each row's answers in order, each with the number of questions in a run that got it.
    pub rows: Vec<Vec<(u32, Outcome)>>,
    /// The fields of `turn` that the function has read so far.
    pub read: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Outcome {
    Returned(Returned),
    Raised(Raised),
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Valued {
    Returned([serde_json::Value; 1]),
    Raised(Raised),
}

#[test]
fn a_reply_that_lacks_a_part_is_refused() {
    let read = |answered: &str| {
        let line = format!(r#"{{"outcome": {{"Ok": {answered}}}, "printed": "", "imports": ""}}"#);
        serde_json::from_str::<Reply<Answered>>(&line)
    };
    assert!(read(r#"{"rows": [[[2, true], [1, {"line": 3, "reason": "no"}]]], "read": []}"#).is_ok());
    for answered in [r#"{"rows": []}"#, r#"{"rows": [[[true]]], "read": []}"#, r#"{"rows": [[[1, null]]], "read": []}"#]
    {
        assert!(read(answered).is_err(), "{answered}");
    }
}
