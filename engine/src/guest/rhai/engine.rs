//! Rhai as scripts get it: with limits, and with no way to be silently wrong about a type.
//!
//! All strategies share one engine, and all games another. What belongs to the call in progress is in [`CALL`].

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, LazyLock};

use rhai::packages::{Package, StandardPackage};
use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, Map, NativeCallContext, OptimizationLevel,
    Position, Scope,
};

use super::compiled::held_texts;
use super::faults::{self, Helpers};
use super::numbers::{ARITHMETIC, COMPARISONS, OF_ONE, OF_TWO, Operator, Scalar, leaves_remainder};

use super::{STEPS_PER_CALL, Trace, helpers};
use crate::guest::{Field, Remarks};

pub(super) const MOST_ITEMS: usize = 4096;

pub(super) static ENGINE: LazyLock<Engine> = LazyLock::new(|| engine(MOST_ITEMS));

/// Stands for `turn` in a roll-or-hold game. Its fields are those of the call in progress.
#[derive(Clone, Copy)]
pub(super) struct Turn;

thread_local! {
    pub(crate) static CALL: RefCell<Call> = RefCell::default();
}

/// What the engine's callbacks need to know of the call that this thread is making.
#[derive(Default)]
pub(crate) struct Call {
    pub trace: Trace,
    pub constants: Arc<Scope<'static>>,
    pub script: Arc<Shared>,
    /// The steps that it may take beyond those of a strategy's call.
    pub allowance: u32,
}

impl Call {
    fn is_too_long(&self) -> bool {
        self.trace.steps > STEPS_PER_CALL + self.allowance
    }

    /// `sort` swallows its closure's errors, so a call that was stopped may seem to have gone well.
    pub(super) fn unless_too_long(&self, outcome: Outcome) -> Outcome {
        outcome.and_then(|value| {
            if self.is_too_long() {
                Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
            } else {
                Ok(value)
            }
        })
    }
}

/// The part of that which is the same for all of a script's calls.
#[derive(Default)]
pub(crate) struct Shared {
    pub(super) remarks: Remarks,
    pub helpers: Helpers,
    /// Those that a game holds as values. They may stand among numbers, as a skull does on a die.
    words: HashSet<String>,
}

impl Shared {
    pub fn of(ast: &AST) -> Arc<Self> {
        Arc::new(Self { helpers: Helpers::of(ast), ..Self::default() })
    }

    pub fn of_game(ast: &AST) -> Arc<Self> {
        Arc::new(Self { helpers: Helpers::of(ast), words: held_texts(ast), ..Self::default() })
    }
}

pub(crate) type Outcome<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// No array, map or string of its scripts has more than `most_items`.
pub(crate) fn engine(most_items: usize) -> Engine {
    // A raw engine has no way to print or to load a module.
    let mut engine = Engine::new_raw();
    StandardPackage::new().register_into_engine(&mut engine);
    // The optimiser writes a constant over a parameter of the same name, and the fast operators
    // pass over those that are registered here.
    engine.set_optimization_level(OptimizationLevel::None).set_fast_operators(false);
    engine.set_fail_on_invalid_map_property(true);
    limit(&mut engine, most_items);
    helpers::add(&mut engine, most_items);
    connect(&mut engine);
    add_numbers(&mut engine);
    add_ranges(&mut engine);
    refuse_unlike_types(&mut engine);
    engine
}

fn limit(engine: &mut Engine, most_items: usize) {
    engine
        // Rhai counts our own call twice, so this is a depth of 32.
        .set_max_call_levels(34)
        .set_max_expr_depths(64, 64)
        .set_max_variables(128)
        .set_max_functions(256)
        .set_max_array_size(most_items)
        .set_max_map_size(most_items)
        .set_max_string_size(most_items)
        // `curry` can double a value's size with each step, unseen by the limits above.
        .disable_symbol("curry")
        .disable_symbol("eval")
        // Rhai's own count forgets the steps of a closure that `map` or `all` has called.
        .on_progress(|_| {
            CALL.with_borrow_mut(|call| {
                call.trace.steps += 1;
                call.is_too_long().then_some(Dynamic::UNIT)
            })
        });
    let no_clock = || -> Outcome<()> { Err("a script has no clock to sleep by".into()) };
    engine.register_fn("sleep", move |_: i64| no_clock()).register_fn("sleep", move |_: f64| no_clock());
}

/// Gives a script its turn, its constants and somewhere to print.
fn connect(engine: &mut Engine) {
    engine.register_type_with_name::<Turn>("turn");
    for field in Field::ALL {
        engine.register_get(field.name(), move |_: &mut Turn| -> Dynamic {
            CALL.with_borrow_mut(|call| call.trace.read(field)).into()
        });
    }
    let print = |text: &str| CALL.with_borrow(|call| call.script.remarks.print(text));
    engine.on_print(print).on_debug(move |text, _, _| print(text));
    #[expect(deprecated, reason = "Rhai marks this as open to change, not as outdated")]
    engine.on_var(|name, place, context| {
        let is_local = place > 0 || context.scope().contains(name);
        let constant = if is_local { None } else { CALL.with_borrow(|call| call.constants.get(name).cloned()) };
        // Rhai would mark a bare array's items as constant, and so those of a copy as well.
        Ok(constant.map(|value| if value.is_array() || value.is_map() { value.into_shared() } else { value }))
    });
}

fn add_numbers(engine: &mut Engine) {
    let whole = TypeId::of::<i64>();
    let real = TypeId::of::<f64>();
    let with_a_real = [[whole, real], [real, whole], [real, real]];
    let mut add = |name: &'static str,
                   types: &[TypeId],
                   function: Box<dyn Fn(Scalar, Scalar) -> Option<Scalar> + Send + Sync>| {
        engine.register_raw_fn(name, types, move |_, arguments| -> Outcome {
            let [a, b] = [0, arguments.len() - 1].map(|place| Scalar::of(arguments[place]));
            let value = a.zip(b).and_then(|(a, b)| function(a, b));
            Ok(value.ok_or_else(|| format!("`{name}` has no answer for {arguments:?}"))?.into())
        });
    };
    for (name, function) in OF_ONE {
        [whole, real].into_iter().for_each(|kind| add(name, &[kind], Box::new(move |x, _| function(x))));
    }
    for (name, function) in OF_TWO {
        with_a_real.iter().chain([&[whole, whole]]).for_each(|types| add(name, types, Box::new(function)));
    }
    for (symbol, operator) in ARITHMETIC.into_iter().chain(COMPARISONS) {
        with_a_real.iter().for_each(|types| add(symbol, types, Box::new(move |a, b| operator.apply(a, b))));
    }
    engine.register_fn("**=", |a: &mut f64, b: f64| *a = pxfm::f_pow(*a, b));
    engine.register_fn("**=", |a: &mut f64, b: i64| *a = pxfm::f_pow(*a, b as f64));
    engine.register_fn("/", divide);
    engine.register_fn("/=", |context: NativeCallContext, a: &mut i64, b: i64| {
        divide(context, *a, b).map(|part| *a = part)
    });
}

/// Rhai's own `in` takes no real number, and refuses a constant range, which it thinks that it might change.
fn add_ranges(engine: &mut Engine) {
    engine
        .register_fn("contains", |range: &mut Range<i64>, x: i64| range.contains(&x))
        .register_fn("contains", |range: &mut RangeInclusive<i64>, x: i64| range.contains(&x))
        .register_fn("contains", |range: &mut Range<i64>, x: f64| is_between(range.start, x, Operator::Less, range.end))
        .register_fn("contains", |range: &mut RangeInclusive<i64>, x: f64| {
            is_between(*range.start(), x, Operator::AtMost, *range.end())
        });
}

fn is_between(start: i64, x: f64, below: Operator, end: i64) -> bool {
    let holds =
        |operator: Operator, bound| operator.apply(Scalar::Real(x), Scalar::Whole(bound)) == Some(Scalar::Truth(true));
    holds(Operator::AtLeast, start) && holds(below, end)
}

fn divide(context: NativeCallContext, a: i64, b: i64) -> Outcome<i64> {
    if leaves_remainder(a, b) {
        CALL.with_borrow_mut(|call| call.trace.drop_remainder(context.call_position().line().unwrap_or(1) as u32));
    }
    let why = if b == 0 { "by zero" } else { "overflow" };
    Ok(a.checked_div(b).ok_or_else(|| format!("Division {why}: {a} / {b}"))?)
}

/// Left to itself, Rhai says that `true < 99` is false.
fn refuse_unlike_types(engine: &mut Engine) {
    let families: [&[TypeId]; 9] = [
        &[TypeId::of::<i64>(), TypeId::of::<f64>()],
        &[TypeId::of::<ImmutableString>(), TypeId::of::<char>()],
        &[TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>()],
        &[TypeId::of::<bool>()],
        &[TypeId::of::<()>()],
        &[TypeId::of::<Array>()],
        &[TypeId::of::<Map>()],
        &[TypeId::of::<FnPtr>()],
        &[TypeId::of::<Turn>()],
    ];
    let types = || families.iter().flat_map(|&family| family.iter().map(move |&kind| (family, kind)));
    for (family, a) in types() {
        for (_, b) in types().filter(|&(other, _)| other != family) {
            for (symbol, operator) in COMPARISONS {
                engine.register_raw_fn(symbol, [a, b], move |context, pair| {
                    compare_unlike(&context, operator, pair[0], pair[1])
                });
            }
        }
    }
}

fn compare_unlike(context: &NativeCallContext, operator: Operator, a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
    let has_nothing = a.is_unit() || b.is_unit();
    let helper = CALL.with_borrow(|call| call.script.helpers.at(context.call_position()).map(str::to_owned));
    // `best == ()` is how Rhai asks whether there is a value, but no one means that by `target() == 20`.
    let asks_for_a_value = has_nothing && (helper.is_none() || a.is_array() || b.is_array());
    let is_word =
        |value: &Dynamic| is_text(value) && CALL.with_borrow(|call| call.script.words.contains(&value.to_string()));
    let may_differ = if has_nothing { asks_for_a_value } else { is_word(a) || is_word(b) };
    match operator {
        Operator::Equal | Operator::Unequal if may_differ => Ok(operator == Operator::Unequal),
        _ if has_nothing => Err(faults::nothing(helper.as_deref()).into()),
        _ => Err(faults::unlike(context.engine(), context.fn_name(), a, b).into()),
    }
}

pub(super) fn is_text(value: &Dynamic) -> bool {
    value.is_string() || value.is_char()
}
