//! A script's arithmetic, stated once for Rhai and for the compiled form.
//!
//! Each function gives `None` where it has no answer: an overflow, a division by zero, a wrong type.
//!
//! The last digit of a power or a logarithm differs from one system's library to the next, and `floor` can make that a
//! whole point. So these come from `pxfm`, which rounds correctly.

use rhai::Dynamic;

use self::Scalar::{Real, Truth, Whole};

/// A value that is no collection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Truth(bool),
    Whole(i64),
    Real(f64),
}

impl Scalar {
    pub fn of(value: &Dynamic) -> Option<Self> {
        value.as_int().map(Whole).or_else(|_| value.as_float().map(Real)).or_else(|_| value.as_bool().map(Truth)).ok()
    }
}

impl From<Scalar> for Dynamic {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Truth(truth) => truth.into(),
            Whole(number) => number.into(),
            Real(number) => number.into(),
        }
    }
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

use Operator::*;

pub(super) const ARITHMETIC: [(&str, Operator); 6] =
    [("+", Add), ("-", Subtract), ("*", Multiply), ("/", Divide), ("%", Remainder), ("**", Power)];
pub(super) const COMPARISONS: [(&str, Operator); 6] =
    [("==", Equal), ("!=", Unequal), ("<", Less), ("<=", AtMost), (">", Greater), (">=", AtLeast)];
const OTHERS: [(&str, Operator); 5] = [("&", And), ("|", Or), ("^", Xor), ("<<", ShiftLeft), (">>", ShiftRight)];

impl Operator {
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        ARITHMETIC.into_iter().chain(COMPARISONS).chain(OTHERS)
    }

    pub fn spelt(symbol: &str) -> Option<Self> {
        Self::all().find(|&(known, _)| known == symbol).map(|(_, found)| found)
    }

    pub fn symbol(self) -> &'static str {
        Self::all().find(|&(_, known)| known == self).map_or("", |(symbol, _)| symbol)
    }

    #[inline(always)]
    pub fn apply(self, a: Scalar, b: Scalar) -> Option<Scalar> {
        match (a, b) {
            (Whole(a), Whole(b)) => self.on_wholes(a, b),
            (Truth(a), Truth(b)) => self.on_truths(a, b).map(Truth),
            _ => self.on_reals(real(a)?, real(b)?),
        }
    }

    #[inline(always)]
    fn on_wholes(self, a: i64, b: i64) -> Option<Scalar> {
        let shift = || u32::try_from(b).ok().filter(|&bits| bits < i64::BITS);
        match self {
            Add => a.checked_add(b).map(Whole),
            Subtract => a.checked_sub(b).map(Whole),
            Multiply => a.checked_mul(b).map(Whole),
            Divide => a.checked_div(b).map(Whole),
            Remainder => a.checked_rem(b).map(Whole),
            Power => a.checked_pow(b.try_into().ok()?).map(Whole),
            Equal => Some(Truth(a == b)),
            Unequal => Some(Truth(a != b)),
            Less => Some(Truth(a < b)),
            AtMost => Some(Truth(a <= b)),
            Greater => Some(Truth(a > b)),
            AtLeast => Some(Truth(a >= b)),
            And => Some(Whole(a & b)),
            Or => Some(Whole(a | b)),
            Xor => Some(Whole(a ^ b)),
            ShiftLeft => Some(Whole(a << shift()?)),
            ShiftRight => Some(Whole(a >> shift()?)),
        }
    }

    fn on_truths(self, a: bool, b: bool) -> Option<bool> {
        match self {
            Equal => Some(a == b),
            Unequal | Xor => Some(a != b),
            And => Some(a && b),
            Or => Some(a || b),
            _ => None,
        }
    }

    fn on_reals(self, a: f64, b: f64) -> Option<Scalar> {
        // As Rhai's own operators do, comparisons forgive a rounding error: 0.1 + 0.2 == 0.3.
        let scale = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
        let gap = if a == b {
            0.0
        } else if scale.is_finite() {
            (a - b) / scale
        } else {
            a - b
        };
        Some(match self {
            Add => Real(a + b),
            Subtract => Real(a - b),
            Multiply => Real(a * b),
            Divide => Real(a / b),
            Remainder => Real(a % b),
            Power => Real(pxfm::f_pow(a, b)),
            Equal => Truth(gap.abs() <= f64::EPSILON),
            Unequal => Truth(gap.abs() > f64::EPSILON),
            Less => Truth(gap < -f64::EPSILON),
            AtMost => Truth(gap < f64::EPSILON),
            Greater => Truth(gap > f64::EPSILON),
            AtLeast => Truth(gap > -f64::EPSILON),
            _ => return None,
        })
    }
}

/// Whether `a / b` throws something away.
#[inline]
pub(super) fn leaves_remainder(a: i64, b: i64) -> bool {
    a.checked_rem(b).is_some_and(|remainder| remainder != 0)
}

pub(super) type OfOne = fn(Scalar) -> Option<Scalar>;
pub(super) type OfTwo = fn(Scalar, Scalar) -> Option<Scalar>;

/// Functions of a whole or a real number.
pub(super) const OF_ONE: [(&str, OfOne); 25] = [
    ("abs", |x| if let Whole(x) = x { x.checked_abs().map(Whole) } else { Some(Real(real(x)?.abs())) }),
    ("sign", |x| real(x)?.partial_cmp(&0.0).map(|sign| Whole(sign as i64))),
    ("round", |x| rounded(x, f64::round)),
    ("floor", |x| rounded(x, f64::floor)),
    ("ceiling", |x| rounded(x, f64::ceil)),
    ("ceil", |x| rounded(x, f64::ceil)),
    ("int", |x| rounded(x, f64::trunc)),
    ("sqrt", |x| Some(Real(real(x)?.sqrt()))),
    ("exp", |x| Some(Real(pxfm::f_exp(real(x)?)))),
    ("ln", |x| Some(Real(pxfm::f_log(real(x)?)))),
    ("log", |x| Some(Real(pxfm::f_log10(real(x)?)))),
    ("sin", |x| Some(Real(pxfm::f_sin(real(x)?)))),
    ("cos", |x| Some(Real(pxfm::f_cos(real(x)?)))),
    ("tan", |x| Some(Real(pxfm::f_tan(real(x)?)))),
    ("sinh", |x| Some(Real(pxfm::f_sinh(real(x)?)))),
    ("cosh", |x| Some(Real(pxfm::f_cosh(real(x)?)))),
    ("tanh", |x| Some(Real(pxfm::f_tanh(real(x)?)))),
    ("asin", |x| Some(Real(pxfm::f_asin(real(x)?)))),
    ("acos", |x| Some(Real(pxfm::f_acos(real(x)?)))),
    ("atan", |x| Some(Real(pxfm::f_atan(real(x)?)))),
    ("asinh", |x| Some(Real(pxfm::f_asinh(real(x)?)))),
    ("acosh", |x| Some(Real(pxfm::f_acosh(real(x)?)))),
    ("atanh", |x| Some(Real(pxfm::f_atanh(real(x)?)))),
    ("to_float", |x| real(x).map(Real)),
    ("to_int", |x| match x {
        Real(x) => (x.abs() <= i64::MAX as f64).then_some(Whole(x as i64)),
        _ => real(x).and(Some(x)),
    }),
];

/// Functions of two numbers, each whole or real.
pub(super) const OF_TWO: [(&str, OfTwo); 8] = [
    ("min", |a, b| extreme(a, b, i64::min, |a, b| a <= b)),
    ("max", |a, b| extreme(a, b, i64::max, |a, b| a >= b)),
    ("pow", |a, b| if real(b)? < 0.0 { Power.on_reals(real(a)?, real(b)?) } else { Power.apply(a, b) }),
    ("log", |x, base| Some(Real(pxfm::f_log(real(x)?) / pxfm::f_log(real(base)?)))),
    ("atan", |y, x| Some(Real(pxfm::f_atan2(real(y)?, real(x)?)))),
    ("hypot", |x, y| Some(Real(pxfm::f_hypot(real(x)?, real(y)?)))),
    ("div", |a, b| rounded(Divide.apply(a, b)?, f64::trunc)),
    ("round", |x, digits| {
        let scale = pxfm::f_pow(10.0, real(digits)?);
        Some(Real((real(x)? * scale).round() / scale))
    }),
];

#[inline]
fn real(number: Scalar) -> Option<f64> {
    match number {
        Whole(number) => Some(number as f64),
        Real(number) => Some(number),
        _ => None,
    }
}

fn rounded(number: Scalar, round: fn(f64) -> f64) -> Option<Scalar> {
    if let Whole(_) = number { Some(number) } else { Some(Real(round(real(number)?))) }
}

fn extreme(a: Scalar, b: Scalar, of_wholes: fn(i64, i64) -> i64, is_first: fn(f64, f64) -> bool) -> Option<Scalar> {
    if let (Whole(a), Whole(b)) = (a, b) {
        return Some(Whole(of_wholes(a, b)));
    }
    let (a, b) = (real(a)?, real(b)?);
    Some(Real(if is_first(a, b) { a } else { b }))
}
