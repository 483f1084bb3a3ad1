//! Running a listing up to its next event.

use super::native::{self, Native};
use super::quick;
use super::{Action, Effect, Heap, Kind, Listing, Op, Operand, Program, Rows, Word};
use crate::guest::rhai::numbers::{Operator, Scalar, leaves_remainder};
use crate::guest::rhai::{Trace, faults};
use crate::{Error, FieldSet, Result};

/// The greatest size of a score. Sums of a run's scores are then exact.
pub const MOST_POINTS: i64 = 1_000_000_000_000;
const MOST_BYTES: usize = 256 << 20;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 18;

/// What one thread needs to run a program. It can serve any number of [`Cursor`]s.
#[derive(Clone)]
pub struct Machine {
    pub heap: Heap,
    /// What the game has said since this was last emptied.
    pub said: Vec<String>,
    /// The operations that it has run.
    pub steps: u64,
    pub(in crate::guest::rhai) trace: Trace,
    /// Each function or snippet with its inputs, and what that gave in how many of Rhai's steps.
    asked: Rows<Word>,
    answers: Vec<(Word, u32)>,
    inputs: Vec<Word>,
    row: Vec<Word>,
    last_step: u64,
    /// The step at which the limits are next looked at.
    next_check: u64,
}

/// Where a run stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// At a throw, a question, the end of the game or the last `return`.
    Events,
    /// Also at a call of a function that only throws dice.
    Throws,
    /// Also at any other call that has events.
    Calls,
}

/// Where a run of a program stands.
#[derive(Debug, Default)]
pub struct Cursor {
    /// The operation that is next.
    pub place: u32,
    /// Where its registers begin in the stack.
    pub base: usize,
    pub stack: Vec<Word>,
    pub callers: Vec<Caller>,
    /// What `gain` has added up to.
    pub gained: i64,
}

/// A call that has not returned.
#[derive(Clone, Copy, Debug)]
pub struct Caller {
    pub place: u32,
    pub base: usize,
}

impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self { stack: self.stack.clone(), callers: self.callers.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, other: &Self) {
        (self.place, self.base, self.gained) = (other.place, other.base, other.gained);
        self.stack.clone_from(&other.stack);
        self.callers.clone_from(&other.callers);
    }
}

impl Cursor {
    /// Goes to the start of a function.
    pub fn start(&mut self, program: &Program, function: u32, arguments: &[Word]) {
        let function = &program.functions[function as usize];
        (self.place, self.base, self.gained) = (function.start, 0, 0);
        self.callers.clear();
        self.stack.clear();
        self.stack.extend(arguments);
        self.make_room(function.registers);
    }

    #[inline(always)]
    pub fn make_room(&mut self, registers: usize) {
        // Reading a constant reads the first register too.
        if self.stack.len() <= self.base + registers {
            self.stack.resize(self.base + registers + 1, Word::NOTHING);
        }
    }

    #[inline(always)]
    pub fn get(&self, operand: Operand) -> Word {
        match operand {
            Operand::Register(register) => self.stack[self.base + usize::from(register)],
            Operand::Constant(word) => word,
        }
    }

    /// Gives an operation its value, and goes on to the next.
    #[inline(always)]
    pub fn answer(&mut self, op: &Op, value: Word) {
        self.stack[self.base + usize::from(op.to)] = value;
        self.place = op.next;
    }

    /// Goes into the function that an operation calls.
    #[inline]
    pub fn enter(&mut self, program: &Program, op: &Op) -> Result<()> {
        let Action::Call { function, frame } = op.action else { return Ok(()) };
        if self.callers.len() >= program.dialect.most_depth() {
            return Err(at(op, faults::TOO_DEEP));
        }
        let (function, frame) = (&program.functions[function as usize], usize::from(frame));
        self.make_room(frame + function.registers);
        for (place, &input) in op.inputs.iter().enumerate() {
            self.stack[self.base + frame + place] = self.get(input);
        }
        self.callers.push(Caller { place: self.place, base: self.base });
        (self.place, self.base) = (function.start, self.base + frame);
        Ok(())
    }

    /// Goes back to the call that was made last, if there is one.
    #[inline]
    fn leave(&mut self) -> bool {
        let Some(Caller { place, base }) = self.callers.pop() else { return false };
        (self.place, self.base) = (place, base);
        true
    }
}

#[cold]
pub fn at(op: &Op, reason: impl Into<crate::Message>) -> Error {
    Error::in_text(Some(op.line.into()), reason)
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        Self {
            heap: program.heap.clone(),
            said: Vec::new(),
            steps: 0,
            trace: Trace::default(),
            asked: Rows::default(),
            answers: Vec::new(),
            inputs: Vec::new(),
            row: Vec::new(),
            last_step: 0,
            next_check: 0,
        }
    }

    /// A new machine that goes on with this one's count of steps.
    pub fn emptied(&self, program: &Program) -> Self {
        Self { steps: self.steps, ..Self::new(program) }
    }

    /// About how much memory it has gathered. Only a new machine frees that.
    pub fn bytes(&self) -> usize {
        self.heap.bytes() + self.asked.bytes() + size_of_val(&self.answers[..])
    }

    /// Runs on, and returns the operation that it stops before.
    #[inline(always)]
    pub fn run<'a>(&mut self, listing: &'a Listing, cursor: &mut Cursor, stop: Stop) -> Result<&'a Op> {
        self.last_step = self.steps + listing.program.dialect.most_steps();
        self.next_check = self.next_check.min(self.last_step);
        if self.run_quickly(listing, cursor) {
            return Ok(&listing.ops[cursor.place as usize]);
        }
        self.run_above(listing, cursor, 0, stop)
    }

    /// Says whether it has come to an event.
    #[inline(always)]
    fn run_quickly(&mut self, listing: &Listing, cursor: &mut Cursor) -> bool {
        let registers = &mut cursor.stack[cursor.base..];
        quick::run(&listing.quick, &self.heap, registers, &mut cursor.place, &mut self.steps, self.next_check)
    }

    /// The same, but a `return` is due once only `floor` callers are left.
    fn run_above<'a>(&mut self, listing: &'a Listing, cursor: &mut Cursor, floor: usize, stop: Stop) -> Result<&'a Op> {
        let mut is_first = true;
        loop {
            let is_event = !std::mem::take(&mut is_first) && self.run_quickly(listing, cursor);
            let op = &listing.ops[cursor.place as usize];
            if is_event {
                return Ok(op);
            }
            let input = |place: usize| cursor.get(op.inputs[place]);
            self.steps += 1;
            let value = match op.action {
                Action::Move => Some(input(0)),
                Action::Binary(operator) => self.binary(op, operator, input(0), input(1)),
                Action::Index => native::index(&self.heap, input(0), input(1)),
                Action::Property(Some(field)) if input(0).is(Kind::Turn) => {
                    Some(self.heap.word(self.trace.read(field)))
                }
                Action::Property(_) => native::index(&self.heap, input(0), input(1)),
                Action::Native(native) => self.native(listing, cursor, op, native),
                Action::Rhai => None,
                Action::Branch { on, to, .. } => {
                    cursor.place = if self.truth(op, input(0))? == on { to } else { op.next };
                    self.check(listing, op)?;
                    continue;
                }
                Action::Jump { .. } | Action::Show => {
                    cursor.place = op.next;
                    self.check(listing, op)?;
                    continue;
                }
                Action::Call { function, .. } => match listing.program.functions[function as usize].effect {
                    Effect::None | Effect::Says => Some(self.call(listing, cursor, op, function)?),
                    Effect::Rolls if stop != Stop::Events => return Ok(op),
                    Effect::Steers if stop == Stop::Calls => return Ok(op),
                    _ => {
                        cursor.enter(&listing.program, op)?;
                        continue;
                    }
                },
                Action::Return if cursor.callers.len() > floor => {
                    let value = input(0);
                    cursor.leave();
                    cursor.answer(&listing.ops[cursor.place as usize], value);
                    continue;
                }
                Action::Choose { .. } => match self.only_option(listing, op, [input(0), input(1), input(2)])? {
                    None => return Ok(op),
                    only => only,
                },
                Action::Say => {
                    self.said.push(self.heap.shown(input(0)));
                    cursor.place = op.next;
                    continue;
                }
                Action::Gain => {
                    let points = self.points(op, "`gain` must be given", input(0))?;
                    cursor.gained = self.points(op, "the gains must add up to", Word::small(cursor.gained + points))?;
                    cursor.place = op.next;
                    continue;
                }
                Action::End => {
                    return Err(at(op, "the game has come to the end of its text without a call of `finish`"));
                }
                Action::Fail => return Err(at(op, self.heap.shown(input(0)))),
                Action::Return | Action::Roll | Action::Draw | Action::Finish => return Ok(op),
            };
            let value = match value {
                Some(value) => value,
                None => self.leave_to_rhai(&listing.program, cursor, op)?,
            };
            cursor.answer(op, value);
        }
    }

    #[inline(always)]
    fn check(&mut self, listing: &Listing, op: &Op) -> Result<()> {
        if self.steps > self.next_check { self.check_limits(listing, op) } else { Ok(()) }
    }

    #[cold]
    fn check_limits(&mut self, listing: &Listing, op: &Op) -> Result<()> {
        if self.steps > self.last_step {
            return Err(endless(listing, op));
        } else if self.bytes() > MOST_BYTES {
            let limit = format!("one game's values take more than {} MB", MOST_BYTES >> 20);
            return Err(at(op, format!("{limit}: does an array or a string grow without end?")));
        }
        self.next_check = self.last_step.min(self.steps + STEPS_BETWEEN_CHECKS);
        Ok(())
    }

    /// A score, or a part of one. `subject` begins the error.
    #[inline]
    pub fn points(&self, op: &Op, subject: &str, word: Word) -> Result<i64> {
        match word.whole() {
            Some(points) if points.abs() <= MOST_POINTS => Ok(points),
            Some(_) => Err(self.misfit(op, &format!("{subject} a number from -10^12 to 10^12"), word)),
            None => Err(self.misfit(op, &format!("{subject} a whole number"), word)),
        }
    }

    #[inline(always)]
    fn truth(&self, op: &Op, word: Word) -> Result<bool> {
        if word.is(Kind::Truth) {
            Ok(word == Word::TRUE)
        } else {
            Err(self.misfit(op, "a condition must be true or false", word))
        }
    }

    /// The error for a value that is not as it `must` be.
    #[cold]
    pub fn misfit(&self, op: &Op, must: &str, word: Word) -> Error {
        at(op, self.heap.misfit(must, word))
    }

    fn binary(&mut self, op: &Op, operator: Operator, a: Word, b: Word) -> Option<Word> {
        let Some((x, y)) = self.heap.scalar(a).zip(self.heap.scalar(b)) else {
            let is_comparison = matches!(operator, Operator::Equal | Operator::Unequal);
            self.steps += u64::from(self.heap.size(a).words);
            let equal = native::equal(&self.heap, a, b).filter(|_| is_comparison)?;
            return Some(Word::truth(equal == (operator == Operator::Equal)));
        };
        if let (Operator::Divide, Scalar::Whole(x), Scalar::Whole(y)) = (operator, x, y)
            && leaves_remainder(x, y)
        {
            self.trace.drop_remainder(op.line);
        }
        Some(self.heap.word(operator.apply(x, y)?))
    }

    #[inline]
    fn native(&mut self, listing: &Listing, cursor: &Cursor, op: &Op, native: Native) -> Option<Word> {
        self.inputs.clear();
        self.inputs.extend(op.inputs.iter().map(|&input| cursor.get(input)));
        let is_through_an_array = native != Native::Len && self.inputs.first().is_some_and(|it| it.is(Kind::Array));
        self.steps += if is_through_an_array { self.heap.row(self.inputs[0]).len() } else { self.inputs.len() } as u64;
        self.row.clear();
        if native == Native::Subsets {
            return self.subsets(listing);
        }
        let value = native.apply(&mut self.heap, &self.inputs, &mut self.row, listing.program.dialect.most_items());
        // So that the limit on steps is one on memory too.
        self.steps += self.row.len() as u64;
        value
    }

    /// They take long enough to be worth remembering.
    fn subsets(&mut self, listing: &Listing) -> Option<Word> {
        if let Some(known) = self.asked.find(&self.inputs) {
            return Some(self.answers[known as usize].0);
        }
        let all =
            Native::Subsets.apply(&mut self.heap, &self.inputs, &mut self.row, listing.program.dialect.most_items())?;
        self.steps += u64::from(self.heap.size(all).words);
        self.remember(&[self.inputs[0]], all, 0);
        Some(all)
    }

    /// The option of a question that has only one.
    #[inline]
    fn only_option(&self, listing: &Listing, op: &Op, [player, question, options]: [Word; 3]) -> Result<Option<Word>> {
        let players = listing.program.dialect.players();
        if !player.whole().is_some_and(|player| (0..players as i64).contains(&player)) {
            let all = if players == 1 {
                "only player 0, since PLAYERS is 1".into()
            } else {
                format!("the players 0 to {}", players - 1)
            };
            return Err(at(op, format!("there is no player {}: this game has {all}", self.heap.literal(player))));
        } else if !question.is(Kind::Text) {
            return Err(self.misfit(op, "a question must be named by a string", question));
        }
        match *self.heap.row(options) {
            [] => Err(at(op, format!("the question {} has no options", self.heap.literal(question)))),
            [only] => Ok(Some(only)),
            _ => Ok(None),
        }
    }

    /// Calls a function that has no events.
    fn call(&mut self, listing: &Listing, cursor: &mut Cursor, op: &Op, function: u32) -> Result<Word> {
        let callee = &listing.program.functions[function as usize];
        let is_remembered = callee.is_remembered && !(listing.is_whole && callee.effect == Effect::Says);
        if is_remembered && let Some((value, _)) = self.recall(cursor, op, Word::small(function.into())) {
            return Ok(value);
        }
        self.check(listing, op)?;
        cursor.enter(&listing.program, op)?;
        let end = self.run_above(listing, cursor, cursor.callers.len(), Stop::Events)?;
        let value = cursor.get(end.inputs[0]);
        cursor.leave();
        if is_remembered {
            self.recall(cursor, op, Word::small(function.into()));
            self.remember(&self.inputs.clone(), value, 0);
        }
        Ok(value)
    }

    /// Looks up an operation's inputs, which it leaves in `self.inputs` with the `label` after them.
    #[inline(always)]
    fn recall(&mut self, cursor: &Cursor, op: &Op, label: Word) -> Option<(Word, u32)> {
        self.inputs.clear();
        self.inputs.extend(op.inputs.iter().map(|&input| cursor.get(input)));
        self.inputs.push(label);
        self.asked.find(&self.inputs).map(|known| self.answers[known as usize])
    }

    fn remember(&mut self, inputs: &[Word], value: Word, steps: u32) {
        if self.asked.add(inputs) as usize == self.answers.len() {
            self.answers.push((value, steps));
        }
    }

    #[inline(never)]
    fn leave_to_rhai(&mut self, program: &Program, cursor: &Cursor, op: &Op) -> Result<Word> {
        if let Some((value, steps)) = self.recall(cursor, op, Word::small(-1 - i64::from(op.snippet))) {
            self.steps += u64::from(steps);
            return Ok(value);
        }
        let mut trace = Trace { steps: 0, fields_read: FieldSet::default(), ..self.trace };
        let inputs = &self.inputs[..op.inputs.len()];
        let value = program.snippets[op.snippet as usize].run(program, &mut self.heap, inputs, op.line, &mut trace)?;
        self.steps += u64::from(trace.steps) + program.dialect.cost_of_a_snippet(self.heap.size(value).words);
        self.trace = Trace { fields_read: self.trace.fields_read | trace.fields_read, ..trace };
        // Another turn would have other fields.
        if trace.fields_read == FieldSet::default() {
            self.remember(&self.inputs.clone(), value, trace.steps);
        }
        Ok(value)
    }
}

#[cold]
fn endless(listing: &Listing, op: &Op) -> Error {
    let millions = listing.program.dialect.most_steps() / 1_000_000;
    at(op, format!("the game has run {millions} million steps without a throw or a question: is this an endless loop?"))
}
